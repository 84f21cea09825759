#pragma once

#include "os/command_line.hpp"

namespace clsandbox {

/// Runs `words` as the lesson proper, and returns its exit status. If `restart` is set, a lesson
/// that dies or freezes is started again where it was, as session/restarts.hpp decides.
int supervise(const Words& words, bool restart);

}  // namespace clsandbox
