#include "simulator/setup.hpp"

#include <fmt/core.h>

#include "os/environment.hpp"
#include "os/paths.hpp"
#include "os/system.hpp"
#include "simulator/protocol.hpp"

#ifndef CLSANDBOX_OCLGRIND_DRIVER
#define CLSANDBOX_OCLGRIND_DRIVER ""
#endif

namespace clsandbox {
namespace {

fs::path own_simulator() {
  return programs_folder() / "simulator";
}

bool has_own_simulator() {
  std::error_code ignored;
  return fs::is_directory(own_simulator(), ignored);
}

}  // namespace

fs::path simulator_driver() {
  return has_own_simulator() ? own_simulator() / "liboclgrind-rt-icd.so"
                             : CLSANDBOX_OCLGRIND_DRIVER;
}

bool simulator_available() {
  std::error_code ignored;
  return !environment("CLSANDBOX_NO_SIMULATOR") && fs::exists(simulator_driver(), ignored) &&
         fs::exists(programs_folder() / plugin_file, ignored);
}

std::string way_to_the_simulator() {
  return native::is_windows
             ? "For the full checks, run the course in WSL2, as docs/windows.md says."
             : "Install it with ./run doctor, or as docs/install.md says.";
}

std::map<std::string, std::string> simulator_environment() {
  // ocl-icd takes a library in the first variable, and Khronos's loader in the second.
  std::map<std::string, std::string> variables{{"OCL_ICD_VENDORS", simulator_driver().string()},
                                               {"OCL_ICD_FILENAMES", simulator_driver().string()},
                                               {"OCLGRIND_LOCAL_MEM_SIZE", "49152"}};
  // Every setting of Oclgrind 21.10 and 26.03.
  for (const char* setting :
       {"BUILD_OPTIONS", "CHECK_API", "COMPUTE_UNITS", "CONSTANT_MEM_SIZE", "DATA_RACES",
        "DISABLE_PCH", "DUMP_SPIR", "GLOBAL_MEM_SIZE", "INST_COUNTS", "INTERACTIVE", "LOG",
        "MAX_ERRORS", "MAX_WGSIZE", "NUM_THREADS", "PCH_DIR", "QUICK", "TESTING", "UNIFORM_WRITES",
        "UNINITIALIZED"})
    variables[fmt::format("OCLGRIND_{}", setting)] = "";
  variables["OCLGRIND_PLUGINS"] = (programs_folder() / plugin_file).string();
  if (has_own_simulator()) {
    const std::string folder = own_simulator().string();
    const auto others = environment("LD_LIBRARY_PATH");
    variables["LD_LIBRARY_PATH"] = others ? fmt::format("{}:{}", folder, *others) : folder;
    variables["OCLGRIND_PCH_DIR"] = folder;
  }
  return variables;
}

}  // namespace clsandbox
