#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <future>
#include <sstream>

#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"
#include "devices/probe_messages.hpp"
#include "os/environment.hpp"
#include "os/paths.hpp"
#include "os/process.hpp"
#include "os/system.hpp"

namespace clsandbox {

namespace {

constexpr Milliseconds listing_timeout(20'000);
constexpr Milliseconds kernel_timeout(60'000);

struct Probed {
  DriverInfo driver;
  std::vector<DeviceInfo> devices;
};

/// One clsandbox-probe. A driver often prints the cause of a failure and does not return it.
class Probe {
 public:
  explicit Probe(const Command& command) : process_(command) {}

  std::optional<std::string> receive(Milliseconds timeout) {
    constexpr Milliseconds pause(50);
    std::optional<std::string> message;
    printed_.clear();
    for (auto waits = timeout / pause; waits > 0 && !message && !process_.channel().ended();
         --waits) {
      message = process_.channel().receive(pause);
      process_.memory_shortage();
      printed_ += process_.errors().read(Milliseconds(0));
      printed_.erase(0, printed_.size() - std::min<std::size_t>(printed_.size(), 400));
    }
    return message;
  }

  /// `fault`, and what the driver printed during the last receive().
  std::string with_its_words(const std::string& fault) const {
    return fault.empty() || trimmed(printed_).empty()
               ? fault
               : fmt::format("{} It says: {}", fault, trimmed(printed_));
  }

  std::string why_silent(const std::string& activity) {
    const std::optional<Ending> ending =
        process_.wait(Milliseconds(process_.channel().ended() ? 2000 : 0));
    if (!ending)
      return "The driver hangs while it " + activity + ".";
    return with_its_words(fmt::format(
        "The driver crashes while it {} ({}).", activity,
        ending->fault.empty() ? fmt::format("status {}", ending->status) : ending->fault));
  }

  /// A kill or a limit on memory, for which the driver is not to blame; empty if there was none.
  std::string outside_cause() {
    const std::optional<Ending> ending = process_.wait(Milliseconds(0));
    return ending && ending->status != 0 ? ending->outside_cause : process_.memory_shortage();
  }

 private:
  Process process_;
  std::string printed_;
};

/// The probe lists everything, then reports on each device from `first` on. If it dies on one
/// device, another probe carries on with the next.
Probed probe_driver(const DriverInfo& driver) {
  Probed result{driver, {}};
  std::size_t next = 0;
  std::string outside_cause;
  do {
    Command command{.words = {program_path("clsandbox-probe").string(), std::to_string(next)},
                    .output = Stream::discard,
                    .errors = Stream::pipe,
                    .channel = true};
    // ocl-icd takes one file in the first variable, and Khronos's loader a library in the second.
    if (!driver.icd_file.empty())
      command.environment = {{"OCL_ICD_VENDORS", driver.icd_file.string()},
                             {"OCL_ICD_FILENAMES", driver.library}};
    command.environment["OPENCL_LAYERS"] = "";
    Probe probe(command);
    const std::optional<std::string> listing = probe.receive(listing_timeout);
    if (!listing) {
      result.driver.fault = probe.why_silent("lists its devices");
      result.devices.clear();
      outside_cause = probe.outside_cause();
      break;
    }
    if (next == 0) {
      Machine listed = decode<Machine>(*listing);
      result.driver.platforms = std::move(listed.drivers.at(0).platforms);
      result.devices = std::move(listed.devices);
    }
    for (bool alive = true; alive && next < result.devices.size(); ++next) {
      const std::optional<std::string> fault = probe.receive(kernel_timeout);
      alive = fault.has_value();
      result.devices[next].fault =
          alive ? probe.with_its_words(*fault) : probe.why_silent("builds and runs a kernel");
    }
    outside_cause = probe.outside_cause();
  } while (next < result.devices.size());
  if (!outside_cause.empty() &&
      std::none_of(result.devices.begin(), result.devices.end(), std::mem_fn(&DeviceInfo::works))) {
    result.driver.fault = fmt::format("The process that tries it {}.", outside_cause);
    result.devices.clear();
  }
  if (result.driver.fault.empty() && result.driver.platforms.empty() && !driver.icd_file.empty())
    result.driver.fault =
        fmt::format("{} cannot be loaded, or offers no platform.", driver.library);
  return result;
}

/// OCL_ICD_VENDORS names a folder, one ICD file, or a library.
std::vector<DriverInfo> installed_drivers(const fs::path& vendors) {
  std::vector<fs::path> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(vendors, error))
    if (entry.path().extension() == ".icd")
      files.push_back(entry.path());
  if (vendors.extension() == ".icd")
    files = {vendors.has_parent_path() ? vendors : "/etc/OpenCL/vendors" / vendors};
  else if (fs::is_regular_file(vendors, error))
    return {{.icd_file = vendors, .library = vendors.string()}};
  std::sort(files.begin(), files.end());

  std::vector<DriverInfo> drivers;
  for (const fs::path& file : files) {
    DriverInfo driver{.icd_file = file};
    try {
      driver.library = trimmed(read_file(file, 4096));
    } catch (const BadInput& failure) {
      driver.fault = failure.what();
    }
    drivers.push_back(driver);
  }
  return drivers;
}

/// Khronos's loader also takes a list of libraries.
void add_named_libraries(std::vector<DriverInfo>& drivers) {
  std::istringstream names(environment("OCL_ICD_FILENAMES").value_or(""));
  for (std::string name; std::getline(names, name, native::path_separator());)
    if (!name.empty() && std::none_of(drivers.begin(), drivers.end(),
                                      [&](const DriverInfo& each) { return each.library == name; }))
      drivers.push_back({.icd_file = name, .library = name});
}

void add_probed(Machine& machine, Probed probed) {
  if (!probed.driver.fault.empty() || !probed.driver.platforms.empty())
    machine.drivers.push_back(probed.driver);
  for (DeviceInfo& device : probed.devices) {
    device.index = static_cast<int>(machine.devices.size());
    device.driver = probed.driver.icd_file;
    machine.devices.push_back(device);
  }
}

/// The portable archive brings PoCL, for a machine that has no CPU device of its own.
void add_own_pocl(Machine& machine) {
  const fs::path folder = programs_folder() / "pocl";
  const fs::path library = folder / "lib" / "driver" / "libpocl.so.2";
  if (std::error_code ignored;
      !fs::exists(library, ignored) ||
      std::any_of(machine.devices.begin(), machine.devices.end(), [](const DeviceInfo& device) {
        return device.works() && device.type == DeviceType::cpu && !device.cuts_loops_short();
      }))
    return;
  // PoCL links each kernel, and finds the archive's linker there.
  set_environment("PATH", fmt::format("{}{}{}", environment("PATH").value_or("/usr/bin"),
                                      native::path_separator(), (folder / "bin").string()));
  add_probed(machine, probe_driver({.icd_file = library, .library = library.string()}));
}

/// Points the loader at a folder with only the drivers that have a working device. A folder is
/// the one form that all loaders take.
void load_only_working_drivers(const Machine& machine) {
  std::vector<const DriverInfo*> kept;
  std::string libraries;
  for (const DriverInfo& driver : machine.drivers)
    if (std::any_of(machine.devices.begin(), machine.devices.end(), [&](const DeviceInfo& device) {
          return device.works() && device.driver == driver.icd_file;
        })) {
      kept.push_back(&driver);
      libraries += driver.library + '\n';
    }
  set_environment("OCL_ICD_FILENAMES", "");
  if (kept.size() == machine.drivers.size() &&
      std::all_of(kept.begin(), kept.end(), [&](const DriverInfo* driver) {
        return driver->icd_file.empty() ||
               machine.vendors / driver->icd_file.filename() == driver->icd_file;
      }))
    return;
  const fs::path folder = user_cache_folder() / "drivers" / content_hash(libraries);
  try {
    for (std::size_t i = 0; i < kept.size(); ++i)
      if (const fs::path file = folder / fmt::format("{}.icd", i); !fs::exists(file))
        write_file(file, kept[i]->library + '\n');
    set_environment("OCL_ICD_VENDORS", folder.string());
  } catch (const std::exception&) {
    // Without a cache, one driver can still be named: the best device's.
    const fs::path best = choose_device(machine).driver;
    set_environment("OCL_ICD_VENDORS", best.string());
    for (const DriverInfo* driver : kept)
      if (driver->icd_file == best)
        set_environment("OCL_ICD_FILENAMES", driver->library);
  }
}

}  // namespace

Machine probe_machine() {
  Machine machine;
  std::vector<DriverInfo> drivers;
  // The loader of Windows takes no such variable, so there no driver can be tried alone.
  if (!native::is_windows) {
    machine.vendors =
        environment("OCL_ICD_VENDORS")
            .value_or(environment("OPENCL_VENDOR_PATH").value_or("/etc/OpenCL/vendors"));
    drivers = installed_drivers(machine.vendors);
    add_named_libraries(drivers);
  }
  // Windows and macOS keep no ICD files, so there the system's own list is tried as one.
  if (drivers.empty())
    drivers.emplace_back();

  std::vector<std::future<Probed>> probes;
  probes.reserve(drivers.size());
  for (const DriverInfo& driver : drivers)
    probes.push_back(std::async(std::launch::async, [&driver] {
      return driver.fault.empty() ? probe_driver(driver) : Probed{driver, {}};
    }));
  for (std::future<Probed>& probe : probes)
    add_probed(machine, probe.get());
  add_own_pocl(machine);
  return machine;
}

Machine prepare_machine() {
  // Children inherit it in hexadecimal, since a variable cannot hold every byte.
  std::string bytes, digits = environment("CLSANDBOX_MACHINE").value_or("");
  for (std::size_t at = 0; at < digits.size(); at += 2)
    bytes += static_cast<char>(std::stoi(digits.substr(at, 2), nullptr, 16));
  if (!bytes.empty())
    return decode<Machine>(bytes);
  // One PoCL build then serves every local size, instead of a pause at each new one.
  if (!environment("POCL_WORK_GROUP_SPECIALIZATION"))
    set_environment("POCL_WORK_GROUP_SPECIALIZATION", "0");
  // These change how drivers compile, and so would change verdicts.
  for (const char* users_own : {"POCL_EXTRA_BUILD_FLAGS", "AMD_OCL_BUILD_OPTIONS",
                                "AMD_OCL_BUILD_OPTIONS_APPEND", "CLOVER_EXTRA_BUILD_OPTIONS"})
    set_environment(users_own, "");
  set_environment(pocl_method, usual_pocl_method);
  Machine machine = probe_machine();
  if (!native::is_windows)
    load_only_working_drivers(machine);
  for (const unsigned char byte : encode(machine))
    digits += fmt::format("{:02x}", byte);
  set_environment("CLSANDBOX_MACHINE", digits);
  return machine;
}

}  // namespace clsandbox
