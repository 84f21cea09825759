#pragma once

// How the steps' results are shown. Nothing here is needed to use OpenCL.

#include <clsandbox/lesson.hpp>
#include <optional>

namespace lesson {

using namespace clsandbox;

/// What the first step says after each call of host.hpp.
struct CallText {
  const char* first;  ///< Finds the call in host.hpp.
  const char* last;
  const char* meaning;
};

// clang-format off
inline constexpr std::array<CallText, 18> cycle_calls{{
    {"void set_up", "", "Nothing exists yet but two arrays on the host. Press **Next call** to see the first call."},
    {"= clGetPlatformIDs", "", "**clGetPlatformIDs** lists the installed drivers."},
    {"= clGetDeviceIDs", "", "**clGetDeviceIDs** lists one driver's devices."},
    {"= clCreateContext", "", "A **context** owns all that is made from here on."},
    {"= clCreateCommandQueue", "", "A **queue** carries commands to the device, in order."},
    {"= clCreateProgramWithSource", "", "A **program** holds the kernel's source, still as text."},
    {"= clBuildProgram", "", "The driver **compiles** the source for this very device."},
    {"= clCreateKernel", "", "A **kernel** object stands for one function of the program."},
    {"cl.a = ", "", "A **buffer** is memory on the device. CL_MEM_COPY_HOST_PTR fills it from `a`."},
    {"cl.b = ", "", "The same for `b`. The device cannot follow the host's pointers."},
    {"cl.out = ", "", "The third buffer gets no pointer, so it holds rubbish for now."},
    {"cl.kernel, 0,", "", "Arguments are set one at a time, by position. Number 0 is `a`."},
    {"cl.kernel, 1,", "", "Number 1 is `b`."},
    {"cl.kernel, 2,", "", "Number 2 is `out`. The kernel has still not run."},
    {"= clEnqueueNDRangeKernel", "", "The **launch** asks for ten work-items. The call returns without waiting for them."},
    {"= clEnqueueReadBuffer", "", "The **read** waits its turn behind the kernel, then copies `out` to the host."},
    {"void release_data", "clReleaseMemObject", "The buffers are **released**. The host keeps its own copy."},
    {"void release_all", "clReleaseContext", "So is everything else, and the cycle is complete."},
}};
// clang-format on

inline std::string first_and_last(const std::vector<float>& values) {
  return fmt::format("{:g} {:g} … {:g}", values[0], values[1],
                     values.back());
}

/// The objects after `made` calls, and where the data is.
inline Diagram cycle_diagram(int made, const std::vector<float>& a,
                             const std::vector<float>& b,
                             const std::vector<float>& out) {
  Diagram diagram{.columns = 5.3, .rows = 6};
  // Each thing appears at one call, is lit by it, and may go at another.
  constexpr int never = 99, data_released = 16, all_released = 17;
  const auto tone = [&](int from) {
    return made == from ? Tone::accent : Tone::plain;
  };
  const auto box = [&](int from, int until, Diagram::Box what) {
    what.tone =
        what.tone == Tone::plain && from > 0 ? tone(from) : what.tone;
    if (made >= from && made < until)
      diagram.boxes.push_back(what);
  };
  const auto arrow = [&](int from, int until, const char* tail,
                         const char* head) {
    if (made >= from && made < until)
      diagram.arrows.push_back({tail, head, "", tone(from)});
  };

  box(0, never, {"Host", "", 0, 0, 1, 6, Tone::plain, true});
  box(0, never, {"a[]", first_and_last(a), 0, 1.5});
  box(0, never, {"b[]", first_and_last(b), 0, 3});
  box(0, never,
      {"out[]", made >= 15 ? first_and_last(out) : "empty", 0, 4.5, 1, 1,
       made == 15 ? Tone::accent : Tone::plain});
  box(1, never, {"platform", "", 1.4, 0, 1, 0.8});
  box(2, never, {"device", "", 2.7, 0, 1, 0.8});
  box(3, all_released,
      {"Context", "", 1.2, 0.9, 2.7, 5.1, Tone::plain, true});
  box(4, all_released,
      {"queue",
       made == 14   ? "launch"
       : made == 15 ? "read"
                    : "",
       2.8, 4.5});
  box(5, all_released,
      {"program", made >= 6 ? "compiled" : "source", 2.8, 1.5, 1, 1,
       tone(6)});
  box(7, all_released, {"kernel", "add", 2.8, 3});
  box(8, data_released, {"a", first_and_last(a), 1.3, 1.5});
  box(9, data_released, {"b", first_and_last(b), 1.3, 3});
  box(10, data_released,
      {"out",
       made >= 15   ? first_and_last(out)
       : made == 14 ? "filling"
                    : "rubbish",
       1.3, 4.5});
  arrow(2, never, "platform", "device");
  arrow(7, all_released, "program", "kernel");
  arrow(8, 9, "a[]", "a");
  arrow(9, 10, "b[]", "b");
  arrow(11, data_released, "a", "kernel");
  arrow(12, data_released, "b", "kernel");
  arrow(13, data_released, "kernel", "out");
  arrow(14, 15, "queue", "kernel");
  arrow(15, data_released, "out", "out[]");

  const auto cuda = [&](int from, int to, const char* call,
                        const char* detail, double row) {
    const bool now = made >= from && made <= to;
    box(0, never,
        {call, detail, 4, row, 1.3, 1, now ? Tone::accent : Tone::muted});
  };
  box(0, never, {"In CUDA", "", 4, 0, 1.3, 6, Tone::muted, true});
  cuda(8, 10, "cudaMalloc", "three times", 0.8);
  cuda(8, 9, "cudaMemcpy", "to device", 1.8);
  cuda(11, 14, "add<<<1,10>>>", "launch", 2.8);
  cuda(15, 15, "cudaMemcpy ", "to host", 3.8);
  cuda(16, 16, "cudaFree", "three times", 4.8);
  return diagram;
}

constexpr int first_buffer_call = 8, launch_call = 14, read_call = 15;

/// One run of the cycle.
struct Cycle {
  bool whole = false;  ///< Or else it stops before the launch.
  std::vector<float> a, b, out;
  int calls = 0;  ///< How many were made, with one that failed.
  std::optional<cl::Error> failure;
};

/// As things stood after `made` calls.
inline void show_cycle(Stage& s, const Cycle& cycle, int made) {
  const CallText& text = cycle_calls.at(made);
  const bool failed = cycle.failure && made == cycle.calls;
  s.show(
      cycle_diagram(failed ? made - 1 : made, cycle.a, cycle.b, cycle.out),
      {.height = 1.5});
  s.show(failed ? Note{explain(*cycle.failure), Tone::bad}
                : Note{text.meaning});
  s.show(quote(s, "host.hpp", text.first, text.last));
  if (failed)
    s.report("status", cycle.failure->err());
  if (made >= read_call) {
    s.show(Cells{"out", numbers(cycle.out)});
    s.report("first", cycle.out.front());
    s.report("last", cycle.out.back());
  }
}

/// Elements of `out` past the first `n` are marked.
inline void show_sum(Stage& s, const std::vector<float>& a,
                     const std::vector<float>& b,
                     const std::vector<float>& out, int n, size_t group) {
  std::vector<Tone> tones(n, Tone::plain);
  tones.resize(out.size(), Tone::bad);
  s.show(Cells{
      .title = "a", .values = {a.begin(), a.begin() + n}, .group = group});
  s.show(Cells{
      .title = "b", .values = {b.begin(), b.begin() + n}, .group = group});
  s.show(Cells{.title = "out",
               .values = numbers(out),
               .group = group,
               .tones = tones});
}

inline void show_spare(Stage& s, int n, size_t group, size_t items,
                       bool guarded) {
  const size_t spare = items - n;
  s.show(Note{fmt::format(
      "{} elements in groups of {} take **{} work-items**. {}", n, group,
      items,
      spare == 0 ? "None is spare."
      : guarded  ? fmt::format("The guard stops the {} spare.", spare)
                 : fmt::format("With no guard, the {} spare wrote past "
                                "the end of `out`.",
                               spare))});
}

}  // namespace lesson
