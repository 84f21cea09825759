#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "check/checker.hpp"
#include "check/judging/simulation.hpp"
#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"
#include "doctor/doctor.hpp"
#include "os/environment.hpp"
#include "os/paths.hpp"
#include "os/system.hpp"

namespace clsandbox {
namespace {

/// See tools/system_probe. `words` are what it found, or why it failed.
struct Asked {
  bool succeeded = false;
  std::vector<std::string> words;
};

Asked ask_system(std::vector<std::string> words) {
  words.insert(words.begin(), program_path("clsandbox-system-probe").string());
  const Finished finished =
      run_to_end({.words = std::move(words), .channel = true}, Milliseconds(60'000), 0);
  if (finished.timed_out)
    return {false, {"It hangs."}};
  if (!finished.ending.fault.empty())
    return {false, {fmt::format("It crashes ({}).", finished.ending.fault)}};
  if (finished.last_message.empty())
    return {false, {fmt::format("It ends with status {}.", finished.ending.status)}};
  return {finished.ending.status == 0, decode<std::vector<std::string>>(finished.last_message)};
}

std::string try_simulator() {
  if (!simulator_available())
    return native::is_windows ? "clsandbox for Windows has no simulator."
                              : "Oclgrind is not installed, or was not when clsandbox was built.";
  try {
    Worker worker(std::nullopt);
    const Built built =
        Simulation(worker, {}).build({.text = "kernel void nothing(void) {}\n"}, {});
    return built.succeeded ? "" : "Oclgrind does not work: " + built.log;
  } catch (const WorkerLost& lost) {
    return fmt::format("Oclgrind does not work ({}).", lost.cause);
  } catch (const NoDevice& failure) {
    return failure.what();
  }
}

/// Whether a folder is there to write in, or can be made.
bool can_use_folder(fs::path folder) {
  std::error_code ignored;
  while (!fs::exists(folder, ignored) && folder.has_relative_path())
    folder = folder.parent_path();
  return fs::is_directory(folder, ignored) && can_write(folder);
}

void examine_drivers(Examination& found) {
  for (const DriverInfo& driver : found.machine.drivers) {
    if (!driver.platforms.empty() || driver.library.empty())
      continue;
    if (const Asked load = ask_system({"load", driver.library}); !load.succeeded)
      found.load_errors[driver.icd_file] = load.words.at(0);
    if (driver.icd_file.extension() != ".icd")
      continue;
    if (const std::string text = read_file(driver.icd_file);
        text != driver.library && text != driver.library + '\n')
      found.untidy_icd_files.push_back(driver.icd_file);
  }
}

void examine_registered(std::vector<RegisteredDriver>& drivers) {
  for (RegisteredDriver& driver : drivers)
    if (driver.enabled)
      if (const Asked load = ask_system({"load", driver.library}); !load.succeeded)
        driver.load_error = trimmed(load.words.at(0));
}

void examine_unix(Examination& found, const fs::path& root) {
  examine_drivers(found);
  found.rusticl_enabled = environment("RUSTICL_ENABLE").has_value();

  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(root / "dev" / "dri", ignored))
    if (entry.path().filename().string().starts_with("renderD") && !can_write(entry.path()))
      found.closed_gpu_files.push_back(entry.path());
  if (const fs::path amd = root / "dev" / "kfd"; fs::exists(amd, ignored) && !can_write(amd))
    found.closed_gpu_files.push_back(amd);
  std::sort(found.closed_gpu_files.begin(), found.closed_gpu_files.end());

  const fs::path cache =
      environment("POCL_CACHE_DIR").value_or((user_cache_folder().parent_path() / "pocl").string());
  if (!can_use_folder(fs::absolute(cache)))
    found.unwritable_cache = cache;

  std::string release;
  std::getline(std::ifstream(root / "proc" / "sys" / "kernel" / "osrelease"), release);
  found.under_wsl = lower_case(release).find("microsoft") != std::string::npos;
}

}  // namespace

Examination examine_machine(const fs::path& root) {
  Examination found{.machine = probe_machine(), .windows = examine_windows()};
  if (found.windows)
    examine_registered(found.windows->drivers);
  else
    examine_unix(found, root);
  if (const Asked gl = ask_system({"gl"}); gl.succeeded) {
    found.gl_vendor = gl.words.at(0);
    found.gl_renderer = gl.words.at(1);
  } else {
    found.display_fault = gl.words.at(0);
  }
  found.simulator_fault = try_simulator();
  return found;
}

}  // namespace clsandbox
