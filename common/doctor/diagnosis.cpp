#include <fmt/core.h>

#include <algorithm>

#include "clsandbox/text.hpp"
#include "doctor/doctor.hpp"
#include "simulator/setup.hpp"

namespace clsandbox {
namespace {

using Diagnoses = std::vector<Diagnosis>;

bool mentions(std::string_view text, std::string_view lower_case_part) {
  return lower_case(text).find(lower_case_part) != std::string::npos;
}

/// Who made a GPU, from the names that GL or OpenCL gives it. Empty if they do not say.
std::string maker_of(const std::string& names) {
  constexpr std::pair<std::string_view, const char*> makers[] = {
      {"nvidia", "NVIDIA"},      {"nouveau", "NVIDIA"}, {"amd", "AMD"},    {"radeon", "AMD"},
      {"advanced micro", "AMD"}, {"intel", "Intel"},    {"apple", "Apple"}};
  for (const auto& [word, maker] : makers)
    if (mentions(names, word))
      return maker;
  return {};
}

Diagnosis without_a_platform(const Examination& found, const DriverInfo& driver) {
  const std::string file = driver.icd_file.string();
  const std::string removal =
      fmt::format("Install the driver's package again, or remove {}.", file);
  if (driver.library.empty() && !driver.icd_file.empty())
    return {"bad-icd-file",
            driver.fault.starts_with("Cannot read") ? driver.fault : file + " names no library.",
            "An ICD file is one line that everyone can read: the name of the driver's library. " +
                removal};
  if (driver.fault.starts_with("The process"))
    return {"not-tried", fmt::format("{}: {}", driver.library, driver.fault),
            "The driver itself may be sound. Raise the limit or free some memory, and try again."};
  if (driver.fault.starts_with("The driver"))
    return {"driver-crashes", fmt::format("{}: {}", driver.library, driver.fault),
            "clsandbox leaves it out, but it can take any other OpenCL program down. " + removal};
  if (const auto error = found.load_errors.find(driver.icd_file);
      error != found.load_errors.end()) {
    if (mentions(error->second, "clgetextensionfunctionaddress"))
      return {"not-a-driver",
              fmt::format("{} names {}, which is not an OpenCL driver.", file, driver.library),
              removal};
    if (error->second.find(driver.library + ": cannot open") != std::string::npos)
      return {"missing-library",
              fmt::format("{} names {}, which is not there.", file, driver.library),
              "It was probably left behind when a driver was removed. " + removal};
    return {"unloadable-library",
            fmt::format("{} is there, but does not load. {}", driver.library, error->second),
            "Install the library that it lacks, or add its folder to LD_LIBRARY_PATH. " + removal};
  }
  if (std::count(found.untidy_icd_files.begin(), found.untidy_icd_files.end(), driver.icd_file) !=
      0)
    return {"bad-icd-file",
            file +
                " has a Windows line end, spaces or more lines, which the loader takes for part of "
                "the library's name.",
            "Save it as the name alone, with a Unix line end."};
  return {
      "no-platform", fmt::format("{} loads, but offers no platform.", driver.library),
      "Its GPU is absent, or the GPU's kernel module is not loaded or of another version. After "
      "an update of the driver, restart the machine."};
}

Diagnosis without_a_device(const Examination& found, const PlatformInfo& platform,
                           bool others_work) {
  const std::string fault = fmt::format("The platform {} offers no device.", platform.name);
  if (mentions(platform.name, "rusticl") && !found.rusticl_enabled)
    return {
        "rusticl-enable", fault + " It shows only those that RUSTICL_ENABLE names.",
        "Set RUSTICL_ENABLE to radeonsi for an AMD GPU, iris for an Intel one, or llvmpipe for the "
        "processor, as in: export RUSTICL_ENABLE=radeonsi",
        others_work};
  return {"no-device", fault,
          mentions(platform.name, "rusticl")
              ? "RUSTICL_ENABLE must name this machine's GPU driver: radeonsi, iris or llvmpipe."
              : "That is normal where the machine has no GPU of that kind.",
          true};
}

/// What the build log points to. With no such sign, nothing is guessed.
std::string fix_for_build(const DeviceInfo& device) {
  const auto says = [&](std::initializer_list<std::string_view> signs) {
    return std::any_of(signs.begin(), signs.end(),
                       [&](std::string_view sign) { return mentions(device.fault, sign); });
  };
  if (says({"linker command", "cannot find -l"}))
    return "The driver could not run a linker: install binutils and libc6-dev.";
  if (says({"libclc", "clc/", "clc.h"}))
    return "Mesa needs libclc, in the same version as its LLVM.";
  if (says({"unknown target cpu", "unknown target triple"}))
    return "The driver's compiler does not know this processor. Install a newer version of it.";
  if (says({"no space left", "permission denied", "read-only file"}))
    return "The driver cannot write its files. Look at your cache folder and TMPDIR.";
  if (says({"invalid build option", "unknown argument", "cl-std"}))
    return "The driver refuses a build option, and clsandbox passed none. Look for a variable that "
           "adds some, such as POCL_EXTRA_BUILD_FLAGS.";
  if (mentions(device.platform, "intel") && device.type == DeviceType::cpu)
    return "Intel's runtime finds its compiler only if its lib folder is on LD_LIBRARY_PATH.";
  return "The build log names no cause that the doctor knows. Update the driver, or install its "
         "package again.";
}

Diagnosis failing_device(const DeviceInfo& device, bool on_windows) {
  const std::string fault = fmt::format("{}: {}", device.name, device.fault);
  if (mentions(device.fault, "cannot build") || mentions(device.fault, "linker command"))
    return {"cannot-build", fault,
            on_windows ? "Install the newest driver from its maker." : fix_for_build(device)};
  const bool crashes =
      mentions(device.fault, "driver crashes") || mentions(device.fault, "driver hangs");
  return {crashes ? "driver-crashes" : "kernel-fails", fault,
          "clsandbox leaves this device out. Update its driver, or install the package again."};
}

void diagnose_drivers(const Examination& found, bool any_works, Diagnoses& list) {
  const Machine& machine = found.machine;
  if (found.windows)
    diagnose_registry(found, list);
  else if (machine.drivers.empty())
    list.push_back(
        {"no-icd-file",
         fmt::format("No OpenCL driver is installed: {} holds no ICD file.",
                     machine.vendors.string()),
         std::string(
             "Install pocl-opencl-icd, which runs on any processor, or your GPU's OpenCL driver.") +
             (machine.vendors == "/etc/OpenCL/vendors" ? ""
                                                       : " OCL_ICD_VENDORS or OPENCL_VENDOR_PATH "
                                                         "chose that folder: try without them.")});
  for (const DriverInfo& driver : machine.drivers) {
    if (driver.platforms.empty() || !driver.fault.empty()) {
      if (!found.windows)
        list.push_back(without_a_platform(found, driver));
      continue;
    }
    for (const PlatformInfo& platform : driver.platforms)
      if (std::none_of(machine.devices.begin(), machine.devices.end(),
                       [&](const DeviceInfo& device) {
                         return device.driver == driver.icd_file &&
                                device.platform == platform.name;
                       }) &&
          (found.unwritable_cache.empty() || !mentions(platform.name, "portable computing")))
        list.push_back(without_a_device(found, platform, any_works));
  }
  for (const DeviceInfo& device : machine.devices)
    if (!device.works() && !device.name.starts_with("Oclgrind"))
      list.push_back(failing_device(device, found.windows.has_value()));
}

void diagnose_display(const Examination& found, bool any_works, Diagnoses& list) {
  if (found.windows && !found.display_fault.empty()) {
    list.push_back(no_opengl_on_windows(found));
  } else if (mentions(found.display_fault, "no display")) {
    list.push_back({"no-display", "There is no display, so no window can open.",
                    found.under_wsl ? "Windows shows Linux windows through WSLg: in PowerShell, "
                                      "run wsl --update, then wsl --shutdown."
                                    : "Add --browser to see the window in a web browser. clsandbox "
                                      "check, clsandbox watch and --headless need no display."});
  } else if (!found.display_fault.empty()) {
    list.push_back({"no-opengl", "There is a display, but no OpenGL 3.3. " + found.display_fault,
                    "Install libgl1-mesa-dri, and try LIBGL_ALWAYS_SOFTWARE=1."});
  } else if (any_works) {
    const DeviceInfo device = choose_device(found.machine);
    const std::string draws = maker_of(fmt::format("{} {}", found.gl_vendor, found.gl_renderer));
    const std::string computes = maker_of(fmt::format("{} {}", device.vendor, device.name));
    if (device.type != DeviceType::gpu || computes.empty() || draws == computes)
      return;
    list.push_back(
        {"different-gpus",
         fmt::format("OpenGL draws on {}, but OpenCL computes on {}. They cannot share a texture, "
                     "so lesson 12 copies.",
                     found.gl_renderer, device.name),
         fmt::format("Move OpenGL over by setting {}, or choose the other GPU with --device.",
                     found.windows
                         ? "a GPU for 12_life_sharing.exe under Settings, System, Display, Graphics"
                     : computes == "NVIDIA"
                         ? "__NV_PRIME_RENDER_OFFLOAD=1 and __GLX_VENDOR_LIBRARY_NAME=nvidia"
                         : "DRI_PRIME=1")});
  }
}

}  // namespace

std::vector<Diagnosis> diagnose(const Examination& found) {
  const std::vector<DeviceInfo>& devices = found.machine.devices;
  const bool any_works = std::any_of(devices.begin(), devices.end(),
                                     [](const DeviceInfo& each) { return each.works(); });
  Diagnoses list;
  if (!found.unwritable_cache.empty())
    list.push_back(
        {"unwritable-cache",
         fmt::format(
             "The cache {} cannot be written. PoCL then lists no device, or builds nothing.",
             found.unwritable_cache.string()),
         "Set POCL_CACHE_DIR to a folder that you can write to."});
  for (const fs::path& file : found.closed_gpu_files)
    list.push_back(
        {"render-node",
         fmt::format("You may not open {}, so drivers cannot see that GPU.", file.string()),
         "Join the group that owns it, usually with sudo usermod -aG render $USER, and log in "
         "again."});
  diagnose_drivers(found, any_works, list);
  if (found.under_wsl)
    list.push_back(
        {"wsl",
         "This is WSL, where NVIDIA's and AMD's drivers offer no OpenCL, and no driver shares with "
         "OpenGL.",
         "The whole course runs on pocl-opencl-icd. An Intel GPU works with intel-opencl-icd. "
         "Keep the checkout out of /mnt/c, which is slow.",
         true});
  diagnose_display(found, any_works, list);
  if (!found.simulator_fault.empty())
    list.push_back(
        {"no-simulator",
         found.simulator_fault + " Passes are provisional, and there is no replay, pack or grade.",
         found.windows ? way_to_the_simulator()
                       : "./run doctor gets it where there is apt. docs/install.md has other ways.",
         found.windows.has_value()});
  if (found.windows && any_works)
    diagnose_watchdog(found, list);
  std::stable_partition(list.begin(), list.end(),
                        [](const Diagnosis& each) { return !each.is_note; });
  return list;
}

}  // namespace clsandbox
