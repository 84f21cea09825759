#pragma once

// What the lessons' ladder.hpp files share. Like them, this is plain OpenCL.

#include <CL/opencl.hpp>
#include <algorithm>
#include <bit>
#include <string>

namespace clsandbox {

/// The kinds of device that the ladders are tuned for.
enum class Hardware {
  /// One work-item runs at a time on each core, and speed comes from its vector types.
  vector_cpu,
  /// As `lockstep`, with inline PTX.
  nvidia,
  /// Neighbouring work-items run side by side: any other GPU, and drivers that imitate one.
  lockstep,
};

inline Hardware hardware_of(const cl::Device& device) {
  if ((device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0 &&
      device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_INT>() > 1)
    return Hardware::vector_cpu;
  // The driver matters, not the chip: Mesa's for the same cards does not take PTX.
  const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
  return platform.getInfo<CL_PLATFORM_NAME>().starts_with("NVIDIA") ? Hardware::nvidia
                                                                    : Hardware::lockstep;
}

inline std::size_t divide_up(std::size_t count, std::size_t divisor) {
  return (count + divisor - 1) / divisor;
}

/// The largest power of two, up to `wanted`, that this kernel can have in a group. It may be 1.
inline std::size_t group_within_limit(const cl::CommandQueue& queue, const cl::Kernel& kernel,
                                      std::size_t wanted) {
  const cl::Device device = queue.getInfo<CL_QUEUE_DEVICE>();
  return std::bit_floor(
      std::min(wanted, kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device)));
}

template <typename... Arguments>
void set_arguments(cl::Kernel& kernel, const Arguments&... arguments) {
  cl_uint index = 0;
  (kernel.setArg(index++, arguments), ...);
}

/// " -D NAME=NUMBER", for a program's build options.
inline std::string define(const std::string& name, std::size_t number) {
  return " -D " + name + "=" + std::to_string(number);
}

/// One idea, and the kernel that shows it.
struct Rung {
  const char* name;
  const char* file;  ///< Under the lesson's kernels/ folder.
};

}  // namespace clsandbox
