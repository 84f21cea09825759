#pragma once

#include <map>

#include "clsandbox/devices.hpp"

namespace clsandbox {

/// All that the doctor finds out about a machine, before it draws any conclusion.
struct Examination {
  Machine machine;
  /// By ICD file, for drivers that offer no platform: why the library does not load, if it does
  /// not.
  std::map<fs::path, std::string> load_errors;
  std::vector<fs::path>
      untidy_icd_files;  ///< With a CR or spaces, which the loader takes for the name's.
  std::vector<fs::path> closed_gpu_files;  ///< Render nodes that this user cannot open.
  fs::path unwritable_cache;
  bool rusticl_enabled = false, under_wsl = false;
  std::string gl_vendor, gl_renderer;
  std::string display_fault, simulator_fault;
};

/// Tries the drivers, the display and the simulator, each in a child process. `root` is where dev/
/// and proc/ are.
Examination examine_machine(const fs::path& root = "/");

struct Diagnosis {
  std::string code;  ///< Such as "missing-library". docs/doctor.md lists them.
  std::string fault, fix;
  bool is_note = false;  ///< Worth knowing, but nothing is broken.
};

std::vector<Diagnosis> diagnose(const Examination& examination);

}  // namespace clsandbox
