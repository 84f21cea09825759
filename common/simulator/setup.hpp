#pragma once

#include <map>
#include <string>

#include "clsandbox/files.hpp"

namespace clsandbox {

/// Whether Oclgrind and this project's plugin for it are there.
bool simulator_available();

/// One sentence, for a user who has none.
std::string way_to_the_simulator();

/// Oclgrind's OpenCL driver: the copy in `simulator` beside the programs, or else the system's.
fs::path simulator_driver();

/// The variables under which a process has the simulator as its only OpenCL driver, with the
/// plugin that corrects its built-in functions. None of the user's own settings for Oclgrind get
/// through, since they would change verdicts.
std::map<std::string, std::string> simulator_environment();

}  // namespace clsandbox
