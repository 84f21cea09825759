// Builds and runs kernels for the checker, which replaces it after any fault. It knows no lessons.
//
//   clsandbox-worker                        on Oclgrind, which must be its only driver
//   clsandbox-worker PLATFORM INDEX DEVICE  on a real device

#include <fmt/core.h>

#include <cstdlib>
#include <iostream>
#include <sstream>

#include "bench.hpp"
#include "check/simulator_setup.hpp"
#include "os/captured_output.hpp"
#include "os/channel.hpp"
#include "os/command_line.hpp"
#include "os/failure.hpp"
#include "os/loaded_code.hpp"
#include "os/text.hpp"

using namespace clsandbox;

namespace {

constexpr std::size_t printed_limit = 2000;
constexpr std::size_t log_limit = 64000;

/// Keeps what is written to std::cerr while it lives. Oclgrind says some things nowhere else.
class Complaints {
 public:
  Complaints() : errors_(std::cerr.rdbuf(text_.rdbuf())) {}
  ~Complaints() { std::cerr.rdbuf(errors_); }
  Complaints(const Complaints&) = delete;
  Complaints& operator=(const Complaints&) = delete;

  std::string text() const { return text_.str(); }

 private:
  std::ostringstream text_;
  std::streambuf* errors_;
};

Observer* find_observer(const Complaints& complaints) {
  void* function = find_loaded_function(plugin_file, "clsandbox_observer");
  Observer* observer =
      function == nullptr ? nullptr : reinterpret_cast<Observer* (*)()>(function)();
  if (observer == nullptr)
    throw NoDevice(fmt::format("Oclgrind did not load this project's plugin: {}. Run ./run again.",
                               trimmed(complaints.text())));
  // A plugin that was built for another Oclgrind brings that one along.
  constexpr const char* any_function = "_ZN8oclgrind3nowEv";
  if (find_loaded_function(plugin_file, any_function) !=
      find_loaded_function(simulator_driver(), any_function))
    throw NoDevice(
        fmt::format("This project's plugin was built for another Oclgrind than {}. Run "
                    "./run again.",
                    simulator_driver().string()));
  return observer;
}

Bench open_bench(const Words& words) {
  Bench bench;
  if (words.size() == 3) {
    bench.device = open_device(
        {.platform = words[0], .index_in_platform = std::stoi(words[1]), .name = words[2]});
  } else {
    std::vector<cl::Device> devices;
    cl::Platform::get().getDevices(CL_DEVICE_TYPE_ALL, &devices);
    bench.device = devices.at(0);
  }
  const Complaints complaints;
  bench.context = cl::Context(bench.device);
  bench.queue = cl::CommandQueue(bench.context, bench.device);
  if (words.empty())
    bench.observer = find_observer(complaints);
  return bench;
}

cl::Program compile(const Bench& bench, const std::string& text, const BuildRequest& request) {
  // Unoptimised code keeps every access at its line.
  return build_program(
      bench.context,
      {.text = text, .unoptimised = request.unoptimised || bench.observer != nullptr},
      request.options);
}

/// Drivers report a typedef by its own name, so the compiler is asked what it stands for.
bool same_type(const Bench& bench, const BuildRequest& request, const std::string& one,
               const std::string& other) {
  try {
    compile(
        bench,
        fmt::format(
            "{}\n\ntypedef char clsandbox_same[__builtin_types_compatible_p({}, {}) ? 1 : -1];\n",
            request.text, one, other),
        request);
    return true;
  } catch (const cl::Error&) {
    return false;
  }
}

Parameter parameter_of(const cl::Kernel& kernel, cl_uint index) {
  Parameter parameter{.type = kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(index).c_str(),
                      .name = kernel.getArgInfo<CL_KERNEL_ARG_NAME>(index).c_str()};
  parameter.pointer = parameter.type.ends_with('*');
  parameter.type.erase(parameter.type.find_last_not_of("* ") + 1);
  const auto space = kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(index);
  const auto access = kernel.getArgInfo<CL_KERNEL_ARG_ACCESS_QUALIFIER>(index);
  if (parameter.pointer)
    parameter.qualifier = space == CL_KERNEL_ARG_ADDRESS_LOCAL      ? "local"
                          : space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? "constant"
                                                                    : "global";
  else if (access != CL_KERNEL_ARG_ACCESS_NONE)
    parameter.qualifier = access == CL_KERNEL_ARG_ACCESS_READ_ONLY    ? "read_only"
                          : access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY ? "write_only"
                                                                      : "read_write";
  return parameter;
}

Signature signature_of(const Bench& bench, const BuildRequest& request, const cl::Kernel& kernel,
                       const std::string& name) {
  Signature signature{name};
  const auto required = kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(bench.device);
  std::copy(required.begin(), required.end(), signature.required_group.begin());
  for (cl_uint i = 0; i < kernel.getInfo<CL_KERNEL_NUM_ARGS>(); ++i)
    signature.parameters.push_back(parameter_of(kernel, i));

  for (const std::string& text : request.signatures) {
    const Signature wanted = parse_signature(text);
    if (wanted.kernel != name || wanted.parameters.size() != signature.parameters.size())
      continue;
    std::map<std::pair<std::string, std::string>, bool> tried;
    for (std::size_t i = 0; i < wanted.parameters.size(); ++i) {
      std::string& type = signature.parameters[i].type;
      const std::string& right = wanted.parameters[i].type;
      if (type == right || lanes_of(type))
        continue;
      const auto [answer, is_new] = tried.try_emplace({type, right});
      if (is_new)
        answer->second = same_type(bench, request, type, right);
      if (answer->second)
        type = right;
    }
  }
  return signature;
}

Built build(Bench& bench, const BuildRequest& request) {
  bench.kernels.clear();
  Built built;
  // Oclgrind links nothing, and says only here that a function has no body.
  const Complaints complaints;
  try {
    bench.program = compile(bench, request.text, request);
    built.log = bench.program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(bench.device);
    // rusticl takes a program without kernels for an error.
    std::size_t count = 0;
    clGetProgramInfo(bench.program(), CL_PROGRAM_NUM_KERNELS, sizeof count, &count, nullptr);
    std::istringstream names(count == 0 ? ""
                                        : bench.program.getInfo<CL_PROGRAM_KERNEL_NAMES>().c_str());
    for (std::string name; std::getline(names, name, ';');) {
      const cl::Kernel kernel(bench.program, name.c_str());
      built.kernels.push_back(signature_of(bench, request, kernel, name));
      bench.kernels[name] = built.kernels.back();
    }
    built.succeeded = true;
  } catch (const cl::BuildError& error) {
    for (const auto& [device, log] : error.getBuildLog())
      built.log += log;
    if (built.log.empty())
      built.log = explain(error);
  } catch (const cl::Error& error) {
    built.log = complaints.text().empty() ? explain(error) : complaints.text();
  }
  built.log.resize(std::min(built.log.size(), log_limit));
  return built;
}

/// PoCL spends a second or two on loading its library in a process's first real build. A program
/// that fails to link pays that price, and is never in the cache.
void warm_up(Bench bench) {
  build(bench,
        {"void absent(void); kernel void warm(global float *x) { *x = sqrt(*x); absent(); }"});
}

void serve(Channel& parent, Bench& bench) {
  CapturedOutput output(printed_limit);
  for (bool warm = false; !parent.ended();) {
    const auto message = parent.receive(Milliseconds(warm ? 60000 : 400));
    if (!message) {
      if (!std::exchange(warm, true))
        warm_up(bench);
      continue;
    }
    const auto request = decode<Request>(*message);
    if (const auto* source = std::get_if<BuildRequest>(&request)) {
      parent.send(encode(build(bench, *source)));
    } else {
      output.take();
      Ran ran = run_case(bench, std::get<RunRequest>(request));
      std::cout.flush();
      ran.printed = output.take();
      parent.send(encode(ran));
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  std::optional<Channel> parent = Channel::to_parent();
  if (!parent) {
    fmt::print(stderr, "clsandbox-worker is started by the checker. Try: clsandbox check\n");
    return exit_bad_input;
  }
  std::optional<Bench> bench;
  std::string trouble;
  try {
    bench = open_bench({argv + 1, argv + argc});
  } catch (const cl::Error& error) {
    trouble = explain(error);
  } catch (const std::exception& error) {
    trouble = error.what();
  }
  if (bench)
    serve(*parent, *bench);
  while (!parent->ended())
    if (parent->receive(Milliseconds(60000)))
      parent->send(encode(Built{.unusable = true, .log = trouble}));
  std::_Exit(exit_fine);  // Some drivers crash in their destructors.
}
