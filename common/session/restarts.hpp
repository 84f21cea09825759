#pragma once

// What becomes of a lesson that dies. Each restart leaves out more of what may have killed it.

#include <map>
#include <optional>
#include <string>

#include "os/process.hpp"

namespace clsandbox {

/// The values that a lesson has told its supervisor, by the names in SupervisorLink.
using LessonMemory = std::map<std::string, std::string>;

/// Until the learner acts again, a lesson is restarted no more often than this.
inline constexpr int most_restarts = 4;

struct Aftermath {
  std::optional<int> exit_status;  ///< Nothing if the lesson is to be started again.
  std::string message;             ///< For the terminal.
};

/// Decides, and leaves in `memory` what the next lesson is to inherit. `ending` has a fault.
Aftermath after_death(LessonMemory& memory, const Ending& ending, bool may_restart);

/// How a kernel killed an earlier lesson, if it was blamed for that.
std::optional<std::string> blamed_fault(const LessonMemory& memory, const std::string& kernel_text);

}  // namespace clsandbox
