// It is plain data to plain text, and so is built and tested on every system.

#include <fmt/core.h>

#include <algorithm>

#include "doctor/doctor.hpp"

namespace clsandbox {

void diagnose_registry(const Examination& found, std::vector<Diagnosis>& list) {
  const std::vector<RegisteredDriver>& registered = found.windows->drivers;
  const std::vector<DriverInfo>& tried = found.machine.drivers;
  const bool any_platform = !tried.empty() && !tried[0].platforms.empty();
  const std::size_t before = list.size();
  std::string loading;
  for (const RegisteredDriver& driver : registered) {
    const std::string entry = fmt::format("The registry's {} names {}", driver.key, driver.library);
    if (!driver.enabled)
      list.push_back({"disabled-driver", entry + ", but switched off.",
                      "The loader takes it only if the value is a DWORD of 0.", any_platform});
    else if (!driver.load_error.empty())
      list.push_back({"unloadable-library",
                      fmt::format("{}, which does not load. {}", entry, driver.load_error),
                      "A driver that was removed may have left it behind. If you need it, install "
                      "the newest one from its maker.",
                      any_platform});
    else
      loading += (loading.empty() ? "" : ", ") + driver.library;
  }
  if (!tried.empty() && !tried[0].fault.empty())
    list.push_back({"driver-crashes", tried[0].fault,
                    fmt::format("Windows loads all drivers together, so one takes the others down. "
                                "Update or remove each in turn{}{}.",
                                loading.empty() ? "" : ": ", loading)});
  else if (!any_platform && !loading.empty())
    list.push_back({"no-platform", fmt::format("No platform is offered by {}.", loading),
                    "Its GPU is absent or disabled, or System32 lacks OpenCL.dll. Look in Device "
                    "Manager, install the driver again, and restart."});
  else if (!any_platform)
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(before),
                {"no-driver", "No OpenCL driver is installed: the registry names none that loads.",
                 "Install the newest graphics driver from nvidia.com/drivers, amd.com/support or "
                 "intel.com/support. Without a GPU, install the Intel CPU Runtime for OpenCL "
                 "Applications."});
}

Diagnosis no_opengl_on_windows(const Examination& found) {
  if (found.windows->remote_desktop)
    return {"remote-desktop",
            "This is a Remote Desktop session, in which many drivers leave only Windows's own "
            "OpenGL 1.1. The window needs 3.3.",
            "Update the graphics driver, or sit at the machine itself. clsandbox check, clsandbox "
            "watch and --headless need no OpenGL."};
  return {"no-opengl", "There is no OpenGL 3.3. " + found.display_fault,
          "Windows alone has only OpenGL 1.1. Install the driver of your GPU's maker or, in a "
          "virtual machine, switch on 3D acceleration."};
}

void diagnose_watchdog(const Examination& found, std::vector<Diagnosis>& list) {
  const DeviceInfo device = choose_device(found.machine);
  if (device.type != DeviceType::gpu)
    return;
  const unsigned seconds = found.windows->watchdog_seconds;
  list.push_back(
      {"watchdog",
       seconds == 0
           ? fmt::format("Windows's watchdog is off, so an endless launch on {} can freeze the "
                         "screen until you restart the machine.",
                         device.name)
           : fmt::format("Windows resets {} when a launch keeps it busy for {} s. The screen "
                         "blinks, and the program gets CL_OUT_OF_RESOURCES or crashes.",
                         device.name, seconds),
       "A check bounds the loops of your kernel before it goes live. In your own programs, split "
       "long work into several launches.",
       true});
}

}  // namespace clsandbox
