#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include "base/json_lines.hpp"
#include "base/terminal_text.hpp"
#include "clsandbox/failure.hpp"
#include "commands.hpp"
#include "doctor/doctor.hpp"

namespace clsandbox {
namespace {

void print_json(const Examination& found, const std::vector<Diagnosis>& diagnoses,
                const std::string& chosen) {
  for (const DeviceInfo& device : found.machine.devices)
    print_json_line({{"event", "device"},
                     {"index", device.index},
                     {"name", device.name},
                     {"type", to_string(device.type)},
                     {"platform", device.platform},
                     {"icd_file", device.driver.string()},
                     {"works", device.works()},
                     {"fault", device.fault}});
  for (const Diagnosis& each : diagnoses)
    print_json_line({{"event", each.is_note ? "note" : "fault"},
                     {"code", each.code},
                     {"message", each.fault},
                     {"fix", each.fix}});
  print_json_line({{"event", "result"},
                   {"usable", !chosen.empty()},
                   {"device", chosen},
                   {"display", found.display_fault.empty()},
                   {"gl_renderer", found.gl_renderer},
                   {"simulator", found.simulator_fault.empty()}});
}

void print_report(const Examination& found, const std::vector<Diagnosis>& diagnoses,
                  const std::string& chosen) {
  std::string text;
  for (const DeviceInfo& device : found.machine.devices)
    text += fmt::format("  Device {:<3} {} ({}, {}): {}\n", device.index, device.name,
                        to_string(device.type), device.platform,
                        device.works() ? "runs a kernel" : "not usable");
  text += fmt::format("  OpenGL     {}\n  Simulator  {}\n",
                      found.display_fault.empty() ? found.gl_renderer : "none",
                      found.simulator_fault.empty() ? "Oclgrind" : "none");
  for (const Diagnosis& each : diagnoses)
    text += fmt::format("\n{}: {}\n{}{}", each.is_note ? "Note" : "Fault", each.code,
                        wrapped(each.fault, "  "),
                        wrapped(each.is_note ? each.fix : "Fix: " + each.fix, "  "));
  fmt::print("{}\n{}\n", printable(text),
             !chosen.empty() ? fmt::format("Lessons will run on {}.", printable(chosen))
             : found.windows
                 ? "No device works."
                 : "No device works. The package pocl-opencl-icd gives any machine one.");
}

}  // namespace

int run_doctor(const Words& words) {
  bool json = false;
  CommandLine line("clsandbox doctor",
                   "Tries each driver with a real kernel, and names each fault and its fix.");
  line.flag("--json", json, "Print one JSON object a line, and nothing else");
  if (!line.parse(words))
    return exit_fine;
  if (!json)
    fmt::print(stderr, "Trying each driver with a real kernel…\n\n");
  const Examination found = examine_machine();
  const std::vector<DeviceInfo>& devices = found.machine.devices;
  const bool usable = std::any_of(devices.begin(), devices.end(), std::mem_fn(&DeviceInfo::works));
  (json ? print_json : print_report)(found, diagnose(found),
                                     usable ? choose_device(found.machine).name : "");
  return usable ? exit_fine : exit_no_device;
}

}  // namespace clsandbox
