#pragma once

// A function for each step. It sets up, and then runs host.hpp's code after
// each save or move of a control.

#include <algorithm>
#include <clsandbox/lesson.hpp>

#include "drawing.hpp"
#include "host.hpp"

namespace lesson {

using namespace clsandbox;

/// Lets the sandbox explain an error from the C API.
template <void (*step)(Stage&)>
inline void explained(Stage& s) {
  try {
    step(s);
  } catch (const CallFailed& failed) {
    throw cl::Error(failed.status, failed.call);
  }
}

inline void paint(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device(),
                               CL_QUEUE_PROFILING_ENABLE);
  LiveProgram program(s, context);
  constexpr int width = 640, height = 480;
  while (s.next()) {
    cl::Event painted;
    const auto picture = std::make_shared<Picture>(
        Picture{width, height,
                paint_picture(context(), queue(), program.kernel("paint")(),
                              width, height, &painted())});
    s.show(Image{"picture: 640 × 480 work-items", picture});
    s.time("kernel", painted);
    s.report("work_items", width * height);
  }
}

inline void platforms(Stage& s) {
  while (s.next()) {
    show_machine(s);
    s.show(quote(s, "host.hpp", "all_platforms() {", "return platforms;"));
    s.report("devices", s.machine().devices.size());
  }
}

inline void limits(Stage& s) {
  const Limits has = limits_of(s.device()());
  while (s.next()) {
    show_limits(s, has);
    s.show(quote(s, "host.hpp", "Limits limits_of", "IMAGE2D_MAX_WIDTH"));
    s.report("compute_units", has.compute_units);
  }
}

inline void choosing(Stage& s) {
  std::vector<std::string> vendors{"any"};
  for (cl_device_id device : all_devices(CL_DEVICE_TYPE_ALL))
    vendors.push_back(ask_text(device, CL_DEVICE_VENDOR));
  vendors.erase(std::unique(vendors.begin(), vendors.end()), vendors.end());
  const Choice type(s, "type", {"any", "gpu", "cpu"}, 0, 't');
  const Choice vendor(s, "vendor", vendors, 0, 'v');
  constexpr cl_device_type types[] = {
      CL_DEVICE_TYPE_ALL, CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_CPU};
  while (s.next()) {
    cl_device_id picked = pick_device(
        types[type.index()], vendor.index() == 0 ? "" : vendor.text());
    show_candidates(s, picked);
    s.show(
        quote(s, "host.hpp", "cl_device_id pick_device", "return best;"));
    s.report("found", picked != nullptr);
  }
}

}  // namespace lesson
