#include "check/worker.hpp"

#include <fmt/core.h>

#include <thread>

#include "check/simulator_setup.hpp"
#include "os/paths.hpp"

namespace clsandbox {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Milliseconds poll_interval(10);
constexpr int builds_in_a_life = 40;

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

}  // namespace

Worker::Worker(const std::optional<DeviceInfo>& device) : command_(worker_command(device)) {
  replace();
}

void Worker::replace() {
  process_.reset();
  process_ = std::make_unique<Process>(command_);
  builds_ = 0;
  busy_ = false;
}

void Worker::replace_if_worn() {
  if (builds_ >= builds_in_a_life)
    replace();
}

bool Worker::ready() {
  if (process_->channel().receive(Milliseconds(0)))
    busy_ = false;
  if (process_->channel().ended() || (busy_ && Clock::now() - posted_ > patience_.abandoned))
    replace();
  return !busy_;
}

void Worker::post(const Request& request, const Patience& patience, const std::stop_token& stop) {
  while (!stop.stop_requested() && !ready())
    std::this_thread::sleep_for(poll_interval);
  if (stop.stop_requested())
    throw Cancelled();
  builds_ += std::holds_alternative<BuildRequest>(request) ? 1 : 0;
  process_->channel().send(encode(request));
  busy_ = true;
  posted_ = Clock::now();
  patience_ = patience;
}

std::string Worker::receive(const std::stop_token& stop) {
  // Polls are counted instead of time, so that a laptop's sleep is not taken for a hang.
  for (auto polls = patience_.wanted / poll_interval; polls > 0; --polls) {
    if (stop.stop_requested())
      throw Cancelled();
    if (auto reply = process_->channel().receive(poll_interval)) {
      busy_ = false;
      return std::move(*reply);
    }
    if (process_->channel().ended()) {
      const Ending ending = process_->wait(Milliseconds(2000)).value_or(Ending());
      replace();
      throw WorkerLost{false, ending.fault.empty() ? fmt::format("exit status {}", ending.status)
                                                   : ending.fault};
    }
  }
  const auto seconds = patience_.wanted.count() / 1000;
  replace();
  throw WorkerLost{true, fmt::format("{} seconds", seconds)};
}

}  // namespace clsandbox
