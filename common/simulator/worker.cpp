#include "simulator/worker.hpp"

#include <fmt/core.h>

#include <thread>

#include "clsandbox/failure.hpp"
#include "os/paths.hpp"
#include "simulator/setup.hpp"
#include "source/build_log.hpp"

namespace clsandbox {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Milliseconds poll_interval(10);
constexpr int builds_in_a_life = 40;
constexpr int most_tries = 3;

Command worker_command(const std::optional<DeviceInfo>& device) {
  Command command{.words = {program_path("clsandbox-worker").string()},
                  .environment = {{"OPENCL_LAYERS", ""}},
                  .output = Stream::discard,
                  .errors = Stream::discard,
                  .channel = true};
  if (device) {
    command.words.insert(
        command.words.end(),
        {device->platform, std::to_string(device->index_in_platform), device->name});
    return command;
  }
  command.folder = programs_folder();
  command.memory_limit = std::size_t{1536} << 20U;
  command.environment.insert({{"OCLGRIND_PLUGINS", plugin_file}, {"OCLGRIND_MAX_ERRORS", "0"}});
  command.environment.merge(simulator_environment());
  return command;
}

/// Nothing if the process has ended or the time is up.
std::optional<std::string> next_reply(Process& process, Milliseconds patience,
                                      const std::stop_token& stop) {
  // Polls are counted instead of time, so that a laptop's sleep is not taken for a hang.
  for (auto polls = patience / poll_interval; polls > 0 && !process.channel().ended(); --polls) {
    if (stop.stop_requested())
      throw Cancelled();
    process.memory_shortage();
    if (auto reply = process.channel().receive(poll_interval))
      return reply;
  }
  return std::nullopt;
}

/// For a process that did not reply. Nothing if it still runs.
std::optional<Ending> silent_ending(Process& process) {
  if (!process.channel().ended())
    return std::nullopt;
  Ending ending = process.wait(Milliseconds(2000)).value_or(Ending());
  if (ending.fault.empty())
    ending.fault = ending.status == 0 ? "it ended without a word"
                                      : fmt::format("exit status {}", ending.status);
  return ending;
}

}  // namespace

Worker::Worker(const std::optional<DeviceInfo>& device)
    : name_(device ? "The process that tries kernels on " + device->name
                   : "The simulator's process"),
      command_(worker_command(device)) {
  replace();
}

Process& Worker::process() {
  try {
    if (!process_)
      process_ = std::make_unique<Process>(command_);
  } catch (const BadInput& failure) {
    throw NoDevice(failure.what());
  }
  return *process_;
}

void Worker::replace() {
  process_.reset();
  builds_ = 0;
  busy_ = has_program_ = false;
  process();
}

void Worker::replace_if_worn() {
  if (builds_ >= builds_in_a_life)
    replace();
}

bool Worker::ready() {
  if (process().channel().receive(Milliseconds(0)))
    busy_ = false;
  if (process().channel().ended() ||
      (busy_ && Clock::now() - posted_ > under_way().patience.abandoned))
    replace();
  return !busy_;
}

void Worker::post(const Request& request, const Patience& patience, const std::stop_token& stop) {
  while (!stop.stop_requested() && !ready())
    std::this_thread::sleep_for(poll_interval);
  if (stop.stop_requested())
    throw Cancelled();
  wants_run_ = !std::holds_alternative<BuildRequest>(request);
  (wants_run_ ? run_ : build_) = Errand{encode(request), patience};
  send();
}

void Worker::send() {
  building_ = !wants_run_ || (!has_program_ && !build_.bytes.empty());
  builds_ += building_ ? 1 : 0;
  process().channel().send(under_way().bytes);
  busy_ = has_program_ = true;
  posted_ = Clock::now();
}

std::string Worker::receive(const std::stop_token& stop) {
  for (int tries = 1;; send()) {
    const Milliseconds patience = under_way().patience.wanted;
    if (std::optional<std::string> reply = next_reply(process(), patience, stop)) {
      busy_ = false;
      if (building_ && wants_run_)
        continue;
      return std::move(*reply);
    }
    const std::optional<Ending> ending = silent_ending(process());
    const std::string cause = ending ? ending->outside_cause : process().memory_shortage();
    if (!cause.empty() && (!ending || ++tries > most_tries))
      give_up(cause);
    replace();
    if (!cause.empty())
      continue;
    if (!ending)
      throw WorkerLost{true, fmt::format("{} seconds", patience.count() / 1000)};
    // A worker that has built a program is known to start.
    const std::string fault = building_ ? fault_without_kernel(stop) : "";
    if (fault.empty())
      throw WorkerLost{false, ending->fault};
    if (wants_run_)
      give_up(fault);
    return encode(Built{.unusable = true, .log = fmt::format("{} {}.", name_, fault)});
  }
}

std::string Worker::fault_without_kernel(const std::stop_token& stop) const {
  Process fresh(command_);
  fresh.channel().send(encode(Request(BuildRequest{"kernel void harmless(void) {}\n"})));
  if (next_reply(fresh, build_.patience.wanted, stop))
    return {};
  const std::optional<Ending> ending = silent_ending(fresh);
  if (ending && !ending->outside_cause.empty())
    return ending->outside_cause;
  return fmt::format("fails even with an empty kernel: {}", ending ? ending->fault : "it hangs");
}

bool Worker::may_lack_memory(const Built& built) {
  return !built.succeeded && !has_errors(built.log);
}

void Worker::check_memory() {
  if (const std::string shortage = process().memory_shortage(); !shortage.empty())
    give_up(shortage);
}

void Worker::give_up(const std::string& cause) {
  replace();
  throw NoDevice(fmt::format("{} {}, so the kernel was not judged.", name_, cause));
}

}  // namespace clsandbox
