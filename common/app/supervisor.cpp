#include "app/supervisor.hpp"

#include <fmt/core.h>

#include <csignal>

#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"
#include "os/process.hpp"
#include "session/restarts.hpp"
#include "session/supervisor_link.hpp"

namespace clsandbox {
namespace {

volatile std::sig_atomic_t interruption = 0;

/// Keeps what the lesson says until it ends. A frozen lesson is killed.
Ending attend(Process& lesson, LessonMemory& memory) {
  // Waits are counted, not timed, so that Ctrl+Z or a closed laptop is no freeze.
  constexpr Milliseconds wait(250);
  constexpr int most_silent_waits = 240, most_waits_to_quit = 20;
  int silent_waits = 0, waits_to_quit = 0;
  for (;;) {
    const std::optional<std::string> message = lesson.channel().receive(wait);
    lesson.memory_shortage();
    if (message) {
      auto [name, value] = decode<NamedValue>(*message);
      if (value.empty())
        memory.erase(name);
      else
        memory[name] = std::move(value);
      silent_waits = 0;
    } else if (const auto ending = lesson.wait(lesson.channel().ended() ? wait : Milliseconds(0))) {
      return *ending;
    } else {
      ++silent_waits;
    }
    if (interruption != 0 && waits_to_quit == 0)
      lesson.channel().send(encode(NamedValue{SupervisorLink::quit, ""}));
    if (interruption != 0 && (waits_to_quit == 0 || !message) &&
        ++waits_to_quit > most_waits_to_quit)
      return {128 + interruption, ""};
    if (memory.erase(SupervisorLink::pulse) != 0)
      return {exit_check_failed, SupervisorLink::frozen, lesson.memory_shortage()};
    // No kernel holds up the thread that sends the pulse.
    if (silent_waits > most_silent_waits)
      return {exit_no_device, SupervisorLink::frozen, "stopped answering"};
  }
}

}  // namespace

int supervise(const Words& words, bool restart) {
  for (const int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int number) { interruption = number; });

  for (LessonMemory memory;;) {
    Ending ending;
    {
      Process lesson({.words = words, .channel = true});
      for (const auto& [name, value] : memory)
        lesson.channel().send(encode(NamedValue{name, value}));
      lesson.channel().send(encode(NamedValue{SupervisorLink::begin, ""}));
      ending = attend(lesson, memory);
    }
    if (interruption != 0 || ending.status == 128 + SIGTERM || ending.status == 128 + SIGINT)
      return ending.status;
    if (memory.contains(SupervisorLink::open)) {
      const std::vector<std::string_view> next = split_lines(memory[SupervisorLink::open]);
      replace_process({next.begin(), next.end()});
    }
    // Some drivers just end the process, and so does Wine when a driver's own thread crashes.
    if (ending.status == exit_fine && memory.contains(SupervisorLink::running))
      ending.fault = "it ended without a word";
    if (ending.fault.empty()) {
      if (!ending.outside_cause.empty())
        fmt::print(stderr, "The lesson {}, which may be why it failed.\n", ending.outside_cause);
      return ending.status;
    }
    const Aftermath aftermath = after_death(memory, ending, restart);
    fmt::print(stderr, "{}\n", aftermath.message);
    if (aftermath.exit_status)
      return *aftermath.exit_status;
  }
}

}  // namespace clsandbox
