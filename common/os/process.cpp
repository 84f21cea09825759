#include "os/process.hpp"

#include <algorithm>

namespace clsandbox {

Finished run_to_end(Command command, Milliseconds timeout, std::size_t output_limit) {
  using Clock = std::chrono::steady_clock;
  command.output = command.errors = Stream::pipe;
  Process process(command);
  const Clock::time_point deadline = Clock::now() + timeout;
  const auto drain = [&](Channel& from, std::string& into, Milliseconds wait) {
    const std::string bytes = from.read(wait);
    into.append(bytes, 0, output_limit - into.size());
    return !bytes.empty();
  };

  Finished finished;
  for (;;) {
    // Asked before reading, so that the last pass sees everything the program wrote.
    const bool silent = process.output().ended();
    const std::optional<Ending> ending = process.wait(Milliseconds(silent ? 2 : 0));
    const bool more_errors = drain(process.errors(), finished.errors, Milliseconds(0));
    const Milliseconds wait(ending || more_errors ? 0 : 10);
    const bool more_output = drain(process.output(), finished.output, wait);
    while (const auto message =
               command.channel ? process.channel().receive(Milliseconds(0)) : std::nullopt)
      finished.last_message = *message;
    if (ending && !more_output && !more_errors) {
      finished.ending = *ending;
      return finished;
    }
    if (Clock::now() > deadline) {
      process.kill();
      finished.ending = *process.wait(Milliseconds(0));
      finished.timed_out = true;
      return finished;
    }
  }
}

}  // namespace clsandbox
