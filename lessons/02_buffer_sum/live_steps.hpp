#pragma once

// A function for each step. It sets up, and then runs host.hpp's code after
// each save or move of a control.

#include <algorithm>
#include <clsandbox/lesson.hpp>

#include "drawing.hpp"
#include "host.hpp"

namespace lesson {

using namespace clsandbox;

constexpr cl_mem_flags copy_in = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;

inline void throw_on_error(cl_int status, const char* call) {
  if (status != CL_SUCCESS)
    throw cl::Error(status, call);
}

/// Releases its objects however a step ends.
struct Owned : Objects {
  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { release_all(*this); }
};

/// Sets up for the device that the learner has picked.
inline void set_up_live(Stage& s, Objects& cl, const LiveProgram& program,
                        const char* kernel, const Check& check) {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  const cl::Platform own(s.device().getInfo<CL_DEVICE_PLATFORM>());
  const auto place = std::find(platforms.begin(), platforms.end(), own);
  const std::string source = program.source().text,
                    options = program.options();
  set_up(cl,
         {unsigned(place - platforms.begin()),
          unsigned(s.device_info().index_in_platform), source.c_str(),
          options.c_str(), kernel},
         check);
}

/// 1, 2 ... n and n - 1 ... 1, 0, then `spare` zeros.
inline std::pair<std::vector<float>, std::vector<float>> ramps(
    int n, size_t spare = 0) {
  std::vector<float> a(n + spare), b(n + spare);
  for (int i = 0; i < n; ++i) {
    a[i] = float(i + 1);
    b[i] = float(n - 1 - i);
  }
  return {a, b};
}

/// Makes the calls, up to the first that fails.
inline Cycle run_cycle(Stage& s, const LiveProgram& program,
                       cl_mem_flags flags, bool whole) {
  Cycle cycle{.whole = whole};
  std::tie(cycle.a, cycle.b) = ramps(10);
  cycle.out.resize(cycle.a.size());
  const Check count = [&](cl_int status, const char* call) {
    ++cycle.calls;
    throw_on_error(status, call);
  };
  try {
    Owned cl;
    set_up_live(s, cl, program, "add", count);
    upload(cl, cycle.a, cycle.b, flags, count);
    if (!whole)
      return cycle;
    run(cl, cycle.a.size(), nullptr, cycle.out, count);
    cycle.calls += 2;  // `cl` releases the buffers, and then the rest.
  } catch (const cl::Error& error) {
    cycle.failure = error;
  }
  return cycle;
}

/// The learner walks through one real run, call by call.
inline void host_cycle(Stage& s) {
  constexpr int last = cycle_calls.size() - 1;
  const LiveProgram program(s);
  const Button back(s, "Back", 'b'), next(s, "Next call", 'n');
  Slider call(s, "call", 0, last, s.flags().headless ? last : 0);
  const Toggle copy_flag(s, "CL_MEM_COPY_HOST_PTR", true, 'c');
  Cycle cycle;
  while (s.next()) {
    if (copy_flag.changed())
      call.set(std::max<int>(call, first_buffer_call));
    call.set(call + next.presses() - back.presses());
    const bool launch = call >= launch_call;
    if (program.changed() || copy_flag.changed() ||
        (launch && !cycle.whole))
      cycle = run_cycle(s, program, copy_flag ? copy_in : CL_MEM_READ_ONLY,
                        launch);
    call.set(std::min<int>(call, cycle.calls));
    show_cycle(s, cycle, call);
  }
}

/// With no guard, the buffers get room for the spare work-items, so that we
/// can watch them.
inline void sum_in_groups(Stage& s, bool guarded) {
  LiveProgram program(s);
  const Slider n(s, "n", 1, guarded ? 1 << 20 : 40, 10);
  const Slider group_size(s, "group size", 1, guarded ? 256 : 16, 4);
  Owned cl;
  while (s.next()) {
    if (program.changed()) {
      release_all(cl);
      set_up_live(s, cl, program, guarded ? "sum" : "add", throw_on_error);
    }
    const size_t group = std::min<size_t>(
        group_size,
        cl::Kernel(cl.kernel, true)
            .getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(s.device()));
    const size_t items = round_up(n, group), spare = items - n;
    auto [a, b] = ramps(n, guarded ? 0 : spare);
    std::vector<float> out(a.size());
    upload(cl, a, b, copy_in, throw_on_error);
    if (guarded)
      pass_count(cl, n, throw_on_error);
    run(cl, items, &group, out, throw_on_error);
    s.time("kernel", cl::Event(cl.launch, true));
    s.time("download", cl::Event(cl.download, true));
    release_data(cl);

    show_sum(s, a, b, out, n, group);
    show_spare(s, n, group, items, guarded);
    if (!guarded)
      s.show(quote(s, "host.hpp", "size_t round_up", "return"));
    s.report("work_items", items);
    s.report("spare", spare);
  }
}

}  // namespace lesson
