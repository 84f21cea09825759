#pragma once

// The messages between the checker and clsandbox-worker. Each request gets one reply.

#include <string>
#include <string_view>
#include <variant>

#include "base/wire.hpp"
#include "simulator/observation.hpp"
#include "source/signature.hpp"

namespace clsandbox {

/// The plugin as a worker names it. The worker runs in the programs' folder, because Oclgrind would
/// split a full path at any colon.
inline constexpr const char* plugin_file = "./clsandbox-oclgrind.so";

struct BuildRequest {
  std::string text, options;
  std::vector<std::string> signatures;  ///< Of the kernels whose types matter; none for all.
  bool unoptimised = false;
  bool bounded = false;  ///< Its runs cut long loops short, which would freeze a GPU's screen.
};

struct Built {
  bool unusable = false;  ///< The worker has no device; `log` says why.
  bool succeeded = false;
  std::string log;
  std::vector<Signature> kernels;
};

/// Runs a case on the last program built. Every buffer and image comes with its contents.
struct RunRequest {
  Case job;  ///< Only its arguments and launches travel, without what is expected.
  Orders orders;
};

enum class Refusal : std::uint8_t {
  none,
  beyond_device,  ///< The case asks for more than this device offers.
  local_memory,   ///< The kernel asks for more.
  driver_error,
  unbounded,  ///< The program's loops could not be bounded.
  long_loop,  ///< The loop on `line` was cut short.
};

struct Ran {
  Refusal refusal = Refusal::none;
  std::string reason;
  std::vector<Bytes> contents;  ///< One for each argument.
  Observation seen;             ///< From a device, only names, shapes and guard zones.
  std::string printed;
  std::uint32_t line = 0;
};

using Request = std::variant<BuildRequest, RunRequest>;

extern template std::string encode(const Request&);
extern template std::string encode(const Built&);
extern template std::string encode(const Ran&);
extern template Request decode(std::string_view);
extern template Built decode(std::string_view);
extern template Ran decode(std::string_view);

}  // namespace clsandbox
