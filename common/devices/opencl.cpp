#include "clsandbox/opencl.hpp"

#include <fmt/core.h>

#include "clsandbox/errors.hpp"
#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"
#include "os/environment.hpp"

namespace clsandbox {
namespace {

/// PoCL knows an image or a sampler by its type's name, and crashes on a typedef of one. A macro on
/// the same line means the same.
std::string without_image_typedefs(const std::string& text) {
  const std::string code = without_comments(text, true);
  std::string result = text;
  for (std::size_t at = code.size();
       at > 0 && (at = code.rfind("typedef ", at - 1)) != std::string::npos;) {
    const std::size_t start = code.rfind('\n', at) + 1;
    const std::string_view line =
        trimmed(std::string_view(code).substr(start, code.find('\n', at) - start));
    if (!line.starts_with("typedef ") || line.find_first_of(";,*(") != line.size() - 1 ||
        !line.ends_with(';'))
      continue;
    const std::size_t name = line.rfind(' ') + 1;
    const std::string_view type = trimmed(line.substr(7, name - 7));
    if (type.ends_with("image2d_t") || type.ends_with("sampler_t"))
      result.replace(at, line.size(),
                     fmt::format("#define {} {}", line.substr(name, line.size() - name - 1), type));
  }
  return result;
}

/// PoCL 7.1 miscompiles some barriers even unoptimised, but not by its method "cbs". That one takes
/// minutes over a large kernel, so it is chosen for a single build.
void build_cautiously(const cl::Program& program, const std::string& options) {
  const cl::Device device = program.getInfo<CL_PROGRAM_DEVICES>().at(0);
  const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
  const bool has_cbs = DeviceInfo{.platform = platform.getInfo<CL_PLATFORM_NAME>()}.is_pocl() &&
                       std::strtol(device.getInfo<CL_DRIVER_VERSION>().c_str(), nullptr, 10) >= 4;
  struct Method {
    ~Method() { set_environment(pocl_method, usual_pocl_method); }
  } const restored;
  if (has_cbs)
    set_environment(pocl_method, "cbs");
  program.build((options + " -cl-opt-disable").c_str());
  // Otherwise PoCL compiles the groups at the first launch, by whichever method is set then.
  if (has_cbs)
    program.getInfo<CL_PROGRAM_BINARY_SIZES>();
}

}  // namespace

cl::Device open_device(const DeviceInfo& info) {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  for (const cl::Platform& platform : platforms) {
    if (trimmed(platform.getInfo<CL_PLATFORM_NAME>()) != info.platform)
      continue;
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    const auto place = static_cast<std::size_t>(info.index_in_platform);
    if (place < devices.size() && trimmed(devices[place].getInfo<CL_DEVICE_NAME>()) == info.name)
      return devices[place];
  }
  throw NoDevice(fmt::format("{} is no longer listed. Run clsandbox doctor.", info.name));
}

std::string build_options(const std::string& step_options) {
  return step_options.empty() ? "-cl-kernel-arg-info" : "-cl-kernel-arg-info " + step_options;
}

cl::Program build_program(const cl::Context& context, const Snapshot& source,
                          const std::string& step_options) {
  // Drivers take an empty string for a missing one.
  cl::Program program(context, source.text.empty() ? "\n" : without_image_typedefs(source.text));
  if (source.unoptimised)
    build_cautiously(program, build_options(step_options));
  else
    program.build(build_options(step_options).c_str());
  return program;
}

double event_milliseconds(const cl::Event& event) {
  event.wait();
  const cl_ulong start = event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  const cl_ulong end = event.getProfilingInfo<CL_PROFILING_COMMAND_END>();
  // rusticl 22.3 has no clock, and answers 2 and 3 for every command.
  return end > start && end > 3 ? static_cast<double>(end - start) / 1e6 : 0;
}

std::string explain(const cl::Error& error) {
  std::string text = explain_error(error.err(), error.what());
  if (const auto* build = dynamic_cast<const cl::BuildError*>(&error))
    for (const auto& [device, log] : build->getBuildLog())
      text.append("\n").append(trimmed(log));
  return text;
}

}  // namespace clsandbox
