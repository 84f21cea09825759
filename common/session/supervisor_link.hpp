#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "base/wire.hpp"
#include "os/channel.hpp"

namespace clsandbox {

/// Every message, in either direction.
struct NamedValue {
  std::string name, value;
};

inline auto wired(NamedValue& it) {
  return std::tie(it.name, it.value);
}

/// A lesson's link to its supervisor. The supervisor keeps named values in its own memory, and
/// hands them to the lesson that it starts in place of a dead one.
class SupervisorLink {
 public:
  /// Names that the supervisor acts on.
  static constexpr const char* pulse = "pulse";  ///< Each second; `frozen` asks for a restart.
  static constexpr const char* frozen = "frozen";
  static constexpr const char* closing = "closing";    ///< Do not restart.
  static constexpr const char* running = "running";    ///< The hash of the kernel in use.
  static constexpr const char* open = "open";          ///< The next program's words, one a line.
  static constexpr const char* fallback = "fallback";  ///< The text of the good kernel before it.
  static constexpr const char* unoptimised = "unoptimised";  ///< How the fallback is built.
  static constexpr const char* control = "control/";  ///< Begins the name of each control's value.
  /// Names that the supervisor sends.
  static constexpr const char* fault = "fault";    ///< How the lesson before this one ended.
  static constexpr const char* blamed = "blamed";  ///< Fatal kernels: a hash and a fault a line.
  static constexpr const char* deaths = "deaths";  ///< How many since the learner last acted.
  static constexpr const char* parked = "parked";  ///< Do not run the step's function.
  static constexpr const char* begin = "begin";    ///< Follows the last kept value.
  static constexpr const char* quit = "quit";

  explicit SupervisorLink(Channel channel) : channel_(std::move(channel)) {
    while (const auto message = channel_.receive(Milliseconds(60'000))) {
      auto [name, value] = decode<NamedValue>(*message);
      if (name == begin)
        break;
      inherited_[name] = std::move(value);
    }
  }

  ~SupervisorLink() { tell(running, ""); }

  /// An empty value is forgotten.
  void tell(const std::string& name, const std::string& value) {
    const std::lock_guard lock(sending_);
    channel_.send(encode(NamedValue{name, value}));
  }

  /// What the lessons before this one left.
  const std::map<std::string, std::string>& inherited() const { return inherited_; }
  std::optional<std::string> inherited(const std::string& name) const {
    const auto found = inherited_.find(name);
    return found == inherited_.end() ? std::nullopt : std::optional(found->second);
  }

  /// Sleeps, unless the supervisor asks the lesson to quit or has gone.
  bool asked_to_quit(Milliseconds wait) { return channel_.receive(wait) || channel_.ended(); }

 private:
  Channel channel_;
  std::mutex sending_;
  std::map<std::string, std::string> inherited_;
};

}  // namespace clsandbox
