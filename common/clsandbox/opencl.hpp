#pragma once

// The parts of this folder that need Khronos's C++ bindings, which are slow to compile.

#include <CL/opencl.hpp>
#include <string>

#include "clsandbox/devices.hpp"
#include "clsandbox/snapshot.hpp"

namespace clsandbox {

/// The handle of a probed device, in this process. Throws NoDevice.
cl::Device open_device(const DeviceInfo& info);

/// The options of every build: the step's own, and those that all builds share. Processes share a
/// driver's cache only if they use the same text.
std::string build_options(const std::string& step_options);

/// Builds for the context's device, with build_options(). Throws cl::BuildError, whose log counts
/// lines as Snapshot::origin() takes them.
cl::Program build_program(const cl::Context& context, const Snapshot& source,
                          const std::string& step_options = {});

/// The time that a finished command took. The queue needs CL_QUEUE_PROFILING_ENABLE.
double event_milliseconds(const cl::Event& event);

/// The error's name, the call, the likely cause and, for a build, the log.
std::string explain(const cl::Error& error);

}  // namespace clsandbox
