#include "clsandbox/devices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"
#include "os/system.hpp"

namespace clsandbox {
namespace {

bool mentions(const std::string& text, const std::string& part) {
  return lower_case(text).find(lower_case(part)) != std::string::npos;
}

bool fits(const DeviceInfo& device, const std::string& wanted) {
  const std::string word = lower_case(wanted);
  if (word == "gpu" || word == "cpu" || word == "accelerator")
    return lower_case(to_string(device.type)) == word;
  // A long number, such as 4090, is part of a name.
  if (!word.empty() && word.size() <= 2 &&
      word.find_first_not_of("0123456789") == std::string::npos)
    return device.index == std::stoi(word);
  return mentions(device.name, word) || mentions(device.platform, word);
}

bool made_by(const DeviceInfo& device, const std::string& vendor) {
  if (lower_case(vendor) == "amd" && mentions(device.vendor, "Advanced Micro Devices"))
    return true;
  if (lower_case(vendor) == "pocl" && device.is_pocl())
    return true;
  return mentions(device.vendor, vendor) || mentions(device.platform, vendor);
}

/// Higher is better: a GPU with its own memory, any other GPU, then a CPU. llvmpipe comes last.
auto merit(const DeviceInfo& device) {
  return std::tuple(!device.cuts_loops_short(), -static_cast<int>(device.type),
                    device.max_image_width > 0, !device.shares_host_memory,
                    device.compute_units * std::max<std::uint64_t>(device.clock_mhz, 1));
}

std::string device_list(const Machine& machine) {
  std::string list;
  for (const DeviceInfo& device : machine.devices)
    list +=
        fmt::format("\n  {}  {} ({}, {}){}{}", device.index, device.name, to_string(device.type),
                    device.platform, device.works() ? "" : ": ", device.fault);
  return list;
}

std::string driver_faults(const Machine& machine) {
  std::string list;
  for (const DriverInfo& driver : machine.drivers)
    if (!driver.fault.empty())
      list += fmt::format("\n  {}: {}",
                          driver.icd_file.empty() ? "OpenCL" : driver.icd_file.filename().string(),
                          driver.fault);
  return list;
}

}  // namespace

DeviceInfo choose_device(const Machine& machine, const std::string& device,
                         const std::string& vendor) {
  const DeviceInfo* best = nullptr;
  for (const DeviceInfo& candidate : machine.devices)
    if (candidate.works() && fits(candidate, device) && made_by(candidate, vendor) &&
        (best == nullptr || merit(candidate) > merit(*best)))
      best = &candidate;
  if (best != nullptr)
    return *best;
  if (std::none_of(machine.devices.begin(), machine.devices.end(),
                   [](const DeviceInfo& candidate) { return candidate.works(); }))
    throw NoDevice(fmt::format("This machine has no working OpenCL device.{}{}\n\n{}",
                               device_list(machine), driver_faults(machine),
                               installation_advice()));
  throw NoDevice(fmt::format("No working device fits{}{}{}{}. This machine has:{}",
                             device.empty() ? "" : " --device ", device,
                             vendor.empty() ? "" : " --vendor ", vendor, device_list(machine)));
}

std::string to_string(DeviceType type) {
  constexpr const char* names[] = {"GPU", "accelerator", "CPU", "other"};
  return names[static_cast<int>(type)];
}

std::string installation_advice() {
  if (native::is_windows)
    return "OpenCL comes with the graphics driver. Install the newest one from the maker of your "
           "GPU: nvidia.com/drivers, amd.com/support or intel.com/support. Task Manager names the "
           "GPU, under Performance.\n\n"
           "No GPU is needed: the Intel CPU Runtime for OpenCL Applications runs OpenCL on the "
           "processor.\n\n"
           "If a driver is installed, clsandbox doctor finds out why it does not work.";
  return "No GPU is needed: PoCL runs OpenCL on any processor. On Debian or Ubuntu, install it "
         "with "
         "`sudo apt install pocl-opencl-icd`, or run `./run`.\n\n"
         "For a GPU, install its driver: `nvidia-opencl-icd`, `intel-opencl-icd`, or "
         "`mesa-opencl-icd` for AMD.\n\n"
         "`clsandbox doctor` finds out why an installed driver does not work.";
}

}  // namespace clsandbox
