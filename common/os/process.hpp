#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "clsandbox/files.hpp"
#include "os/channel.hpp"

namespace clsandbox {

enum class Stream { inherit, discard, pipe };

/// How to start a program. No shell is involved, so every word stays one word.
struct Command {
  std::vector<std::string> words;  ///< The program, by path or by its name on PATH; then arguments.
  std::map<std::string, std::string> environment;  ///< Changes; an empty value removes a variable.
  fs::path folder;                                 ///< Empty for the parent's.
  Stream input = Stream::discard;
  Stream output = Stream::inherit;
  Stream errors = Stream::inherit;
  bool channel = false;          ///< The child can call Channel::to_parent().
  std::size_t memory_limit = 0;  ///< Bytes of data that the child may allocate; 0 for any.
  int niceness = 0;              ///< Above 0, the child yields the processor to its parent.
};

/// How a process ended.
struct Ending {
  int status = 0;     ///< Its exit status, or 128 + the signal.
  std::string fault;  ///< Such as "Segmentation fault"; empty if it exited by itself.
  /// Set if its own code is not to blame, such as "was killed from outside (Terminated)".
  std::string outside_cause;
};

/// A child process. It dies with this object, and with this process however that ends.
class Process {
 public:
  /// Throws BadInput if the program cannot be started.
  explicit Process(const Command& command);
  ~Process() { kill(); }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  Channel& channel() { return channel_; }
  Channel& input() { return input_; }
  Channel& output() { return output_; }
  Channel& errors() { return errors_; }
  std::intptr_t id() const { return id_; }

  /// Nothing if it is still running after `timeout`.
  std::optional<Ending> wait(Milliseconds timeout);
  /// Ends it at once, and waits for it.
  void kill();
  /// Such as "ran short of memory under ...", if it has come close to a limit that the user set
  /// with ulimit; else empty. Nothing can be learnt of a dead process, so each wait() takes a look.
  std::string memory_shortage();

 private:
  std::intptr_t id_ = -1;
  std::shared_ptr<void> family_;  ///< On Windows, the job that holds it and its own children.
  std::optional<Ending> ending_;
  std::string shortage_;
  Channel channel_, input_, output_, errors_;
};

struct Finished {
  Ending ending;
  bool timed_out = false;
  std::string output, errors;
  std::string last_message;  ///< Through its channel, if it had one.
};

/// Runs a program to its end, and keeps the first `output_limit` bytes of each output.
Finished run_to_end(Command command, Milliseconds timeout, std::size_t output_limit = 16U << 20U);

/// Starts a program that belongs to the user and outlives this one, such as an editor.
void start_detached(const std::vector<std::string>& words);

/// Becomes the program. Throws BadInput if it cannot be started.
[[noreturn]] void replace_process(const std::vector<std::string>& words);

}  // namespace clsandbox
