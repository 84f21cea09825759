#pragma once

#include <map>
#include <optional>

#include "clsandbox/devices.hpp"

namespace clsandbox {

/// A driver that the registry names to the loader.
struct RegisteredDriver {
  std::string key, library;
  bool enabled = true;
  std::string load_error;  ///< Why the library does not load, if it does not.
};

struct WindowsFindings {
  std::vector<RegisteredDriver> drivers;
  bool remote_desktop = false;
  unsigned watchdog_seconds = 2;  ///< After which a busy GPU is reset; 0 for never.
};

/// Nothing on other systems.
std::optional<WindowsFindings> examine_windows();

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
  std::optional<WindowsFindings> windows;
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

/// The parts of that whose causes and cures are Windows's own.
void diagnose_registry(const Examination& found, std::vector<Diagnosis>& list);
Diagnosis no_opengl_on_windows(const Examination& found);
void diagnose_watchdog(const Examination& found, std::vector<Diagnosis>& list);

}  // namespace clsandbox
