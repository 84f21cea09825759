#pragma once

// How the steps' results are shown. Nothing here is needed to use OpenCL.

#include <algorithm>
#include <clsandbox/lesson.hpp>

#include "host.hpp"

namespace lesson {

using namespace clsandbox;

inline std::string in_units(cl_ulong bytes) {
  const auto size = static_cast<double>(bytes);
  if (bytes >= 1U << 30U)
    return fmt::format("{:.1f} GiB", size / (1U << 30U));
  return bytes >= 1U << 20U ? fmt::format("{} MiB", bytes >> 20U)
                            : fmt::format("{} KiB", bytes >> 10U);
}

/// Every device, and what is wrong with those that do not work.
inline void show_machine(Stage& s) {
  const Machine& machine = s.machine();
  Table table{"This machine", {"Platform", "Index", "Device", "Type"}};
  std::string faults;
  for (const DriverInfo& driver : machine.drivers) {
    if (!driver.fault.empty())
      faults +=
          fmt::format("`{}`: {}\n\n", driver.icd_file.filename().string(),
                      driver.fault);
    for (const PlatformInfo& platform : driver.platforms) {
      const std::size_t rows_before = table.rows.size();
      for (const DeviceInfo& device : machine.devices) {
        if (device.platform != platform.name)
          continue;
        table.rows.push_back({platform.name, std::to_string(device.index),
                              device.name, to_string(device.type)});
        const bool in_use =
            device.works() && device.index == s.device_info().index;
        table.tones.push_back(in_use           ? Tone::accent
                              : device.works() ? Tone::plain
                                               : Tone::bad);
        if (!device.works())
          faults +=
              fmt::format("**{}**: {}\n\n", device.name, device.fault);
      }
      if (table.rows.size() == rows_before) {
        table.rows.push_back({platform.name, "", "no device here", ""});
        table.tones.push_back(Tone::muted);
      }
    }
  }
  const bool any_works =
      std::any_of(machine.devices.begin(), machine.devices.end(),
                  std::mem_fn(&DeviceInfo::works));
  if (!table.rows.empty())
    s.show(table);
  if (any_works)
    s.show(
        Note{fmt::format("Your picture was painted by device {}, **{}**.",
                         s.device_info().index, s.device_info().name)});
  else
    s.show(Note{"**This machine has no working OpenCL device.**\n\n" +
                    installation_advice(),
                Tone::bad});
  if (!faults.empty())
    s.show(Note{faults, Tone::bad});
}

inline void show_limits(Stage& s, const Limits& has) {
  s.show(Table{s.device_info().name,
               {"Limit", "Here", "What it means"},
               {{"Compute units", std::to_string(has.compute_units),
                 "cores that work at the same time"},
                {"Work-group size", std::to_string(has.group_size),
                 "most work-items in one team"},
                {"Global memory", in_units(has.global_memory),
                 "room for all buffers together"},
                {"Largest buffer", in_units(has.allocation),
                 "room for any one buffer"},
                {"Local memory", in_units(has.local_memory),
                 "a team's fast scratch pad"},
                {"Image width", std::to_string(has.image_width),
                 "most pixels in a row"},
                {"Language", s.device_info().opencl_c_version.substr(0, 12),
                 "this course needs 1.2"}}});
}

inline void show_candidates(Stage& s, cl_device_id picked) {
  Table table{"Candidates", {"Device", "Vendor", ""}};
  for (cl_device_id device : all_devices(CL_DEVICE_TYPE_ALL)) {
    table.rows.push_back({ask_text(device, CL_DEVICE_NAME),
                          ask_text(device, CL_DEVICE_VENDOR),
                          device == picked ? "picked" : ""});
    table.tones.push_back(device == picked ? Tone::accent : Tone::muted);
  }
  s.show(table);
  if (picked == nullptr)
    s.show(
        Note{"**Nothing fits.** A program that insists on this would not "
             "start here.",
             Tone::bad});
}

}  // namespace lesson
