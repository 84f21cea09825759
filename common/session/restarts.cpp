#include "session/restarts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"
#include "session/supervisor_link.hpp"

namespace clsandbox {
namespace {

std::string recalled(const LessonMemory& memory, const char* name) {
  const auto found = memory.find(name);
  return found == memory.end() ? "" : found->second;
}

bool is_control(const LessonMemory::value_type& entry) {
  return entry.first.starts_with(SupervisorLink::control);
}

bool can_fall_back(const LessonMemory& memory) {
  const std::string fallback = recalled(memory, SupervisorLink::fallback);
  return !fallback.empty() && !blamed_fault(memory, fallback);
}

/// Leaves out the likeliest causes of this death, and says what the next lesson does without them.
std::string rule_out(LessonMemory& memory, const std::string& suspect, const std::string& fault,
                     int deaths) {
  // A kernel that has run well at full size is likelier to be upset by a control than to be wrong.
  const bool spared = suspect == content_hash(recalled(memory, SupervisorLink::fallback)) &&
                      deaths < 3 && std::any_of(memory.begin(), memory.end(), is_control);
  if (!suspect.empty() && !spared)
    memory[SupervisorLink::blamed] += fmt::format("{} {}\n", suspect, fault);
  const bool falls_back = !suspect.empty() && can_fall_back(memory);
  std::string changes = falls_back ? " with the last good kernel" : "";
  if ((deaths > 1 || spared || (!suspect.empty() && !falls_back)) &&
      std::erase_if(memory, is_control) != 0)
    changes += ", and its controls were reset";
  if (deaths < most_restarts && !memory.contains(SupervisorLink::parked))
    return changes;
  memory[SupervisorLink::parked] = "yes";
  return " without running this step, since that keeps happening. Saves are still checked. Change "
         "the step or the device to run it again";
}

}  // namespace

Aftermath after_death(LessonMemory& memory, const Ending& ending, bool may_restart) {
  const bool own_fault = ending.outside_cause.empty();
  const std::string suspect = own_fault ? recalled(memory, SupervisorLink::running) : "";
  memory.erase(SupervisorLink::running);
  const std::string event =
      "The lesson " + (!own_fault                               ? ending.outside_cause
                       : ending.fault == SupervisorLink::frozen ? "froze"
                                                                : "crashed (" + ending.fault + ")");
  const std::string told =
      event + (suspect.empty() ? "." : " while it ran the kernel at full size.");
  const int deaths = std::atoi(recalled(memory, SupervisorLink::deaths).c_str()) + 1;
  if (!may_restart || memory.contains(SupervisorLink::closing) || deaths > most_restarts) {
    if (!suspect.empty())
      return {exit_check_failed,
              told + " Look for an index or a loop that is right only for small sizes."};
    return {exit_no_device, own_fault ? told + " clsandbox doctor may find out why." : told};
  }
  memory[SupervisorLink::deaths] = std::to_string(deaths);
  memory[SupervisorLink::fault] = fmt::format("{}. It was restarted{}.", event,
                                              rule_out(memory, suspect, ending.fault, deaths));
  return {std::nullopt, told + " Restarting it."};
}

std::optional<std::string> blamed_fault(const LessonMemory& memory,
                                        const std::string& kernel_text) {
  const std::string list = recalled(memory, SupervisorLink::blamed);
  const std::string start = content_hash(kernel_text) + ' ';
  for (const std::string_view line : split_lines(list))
    if (line.starts_with(start))
      return std::string(line.substr(start.size()));
  return std::nullopt;
}

}  // namespace clsandbox
