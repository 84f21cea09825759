#pragma once

// A function for each step. It sets up, and then runs host.hpp's code after each save or move of a
// control.

#include <clsandbox/lesson.hpp>

#include "drawing.hpp"
#include "host.hpp"

namespace lesson {

using namespace clsandbox;
using namespace histogram;

constexpr std::uint64_t lively_pixels = 1 << 20;
constexpr int most_runs = 10;

/// The picture's brightness, repeated until there are at least `millions` of bytes. One small
/// picture is over before a CPU's second core has woken up.
inline std::vector<cl_uchar> repeated_brightness(const Picture& picture, int millions) {
  const std::vector<cl_uchar> once = brightness(picture.rgba);
  std::vector<cl_uchar> bytes = once;
  while (bytes.size() < std::size_t{1'000'000} * millions)
    bytes.insert(bytes.end(), once.begin(), once.end());
  return bytes;
}

/// The demo with the race and the exercise without it.
inline void count_picture(Stage& s, bool racing) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  LiveProgram program(s, context);
  LivePicture source(s, lively_pixels);
  const Slider millions(s, "millions", 0, 32, racing ? 16 : 2, Scale::linear);
  const Button again(s, "run again", 'r');
  cl::Kernel lock_step;
  if (racing) {
    const UnlistedCalls only_for_the_picture;
    lock_step = cl::Kernel(build_program(context, shipped_kernel(s, "lock_step.cl")), "lock_step");
  }
  while (s.next()) {
    const auto picture = source.current();
    const std::vector<cl_uchar> bytes = repeated_brightness(*picture, millions);
    const cl::Kernel kernel = program.kernel("histogram");
    const std::size_t group = group_size(queue, kernel);
    const Data data = upload(queue, bytes);
    const Counts expected = count_on_host(bytes);
    // On a busy computer the cores may never meet in one run, so the race gets several chances.
    Tally got;
    int runs = 0;
    do {
      got = count(queue, kernel, data, 256, groups_for(bytes.size(), group), group);
    } while (++runs < (racing ? most_runs : 1) && got.counts == expected &&
             s.working("Running again"));

    const std::int64_t lost = show_bins(s, picture, got.counts, expected);
    s.time("histogram", got.event);
    if (!racing)
      continue;
    const UnlistedCalls only_for_the_picture;
    const std::size_t warp = group_size(queue, lock_step, 32);
    const Counts in_lock_step =
        count(queue, lock_step, data, 256, groups_for(bytes.size(), warp), warp).counts;
    show_losses(s, got.counts, in_lock_step, expected);
    s.show(verdict_on(lost, bytes.size(), runs, s.device_info()));
  }
}

inline void tickets(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device());
  LiveProgram program(s, context);
  const Slider items(s, "work-items", 1, 16, 8);
  while (s.next())
    for (const std::string name : {"plain", "atomic"}) {
      cl::Kernel kernel = program.kernel(name);
      const std::size_t group = group_size(queue, kernel, items);
      const cl::Buffer counter = zeroed_counters(queue, 1);
      const cl::Buffer taken = zeroed_counters(queue, group);
      kernel.setArg(0, counter);
      kernel.setArg(1, taken);
      queue.enqueueNDRangeKernel(kernel, cl::NullRange, group, group);
      const Counts end = download(queue, counter);

      show_tickets(s, name, download(queue, taken), end);
      s.report(name, end.front());
    }
}

inline void contention(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  LiveProgram program(s, context);
  LivePicture source(s, lively_pixels);
  const Slider level(s, "level", 0, 255, 100, Scale::linear);
  const Slider millions(s, "millions", 0, 32, 2, Scale::linear);
  while (s.next()) {
    const Data data = upload(queue, repeated_brightness(*source.current(), millions));
    Bars times{.title = "time, measured", .unit = "ms"};
    Bars atomics{.title = "global atomics in the kernels as shipped", .logarithmic = true};
    for (const std::string name : {"count_globally", "count_locally"}) {
      cl::Kernel kernel = program.kernel(name);
      kernel.setArg(3, static_cast<cl_uint>(int{level}));
      const std::size_t group = group_size(queue, kernel);
      const std::size_t groups = few_groups(queue, data, group);
      {
        const UnlistedCalls warm_up;  // A driver may compile at the first launch.
        count(queue, kernel, data, 1, groups, group);
      }
      const Tally got = count(queue, kernel, data, 1, groups, group);
      times.bars.push_back({name, event_milliseconds(got.event)});
      atomics.bars.push_back({name, 1.0 * (name == "count_locally" ? groups : got.counts.front())});
      s.report(name, got.counts.front());
    }
    show_contention(s, atomics, times);
  }
}

inline void local_bins(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  LiveProgram program(s, context);
  LivePicture source(s, lively_pixels);
  const Slider millions(s, "millions", 0, 32, 2, Scale::linear);
  while (s.next()) {
    const auto picture = source.current();
    const std::vector<cl_uchar> bytes = repeated_brightness(*picture, millions);
    const Data data = upload(queue, bytes);
    const cl::Kernel kernel = program.kernel("local_bins");
    const std::size_t group = group_size(queue, kernel);
    const Tally got = count(queue, kernel, data, 256, few_groups(queue, data, group), group);
    show_bins(s, picture, got.counts, count_on_host(bytes));
    s.time("local_bins", got.event);
  }
}

inline void light(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  LiveProgram program(s, context);
  LivePicture source(s);
  const Slider level(s, "level", 0, 255, 200, Scale::linear);
  while (s.next()) {
    // At this size the sums of x and y still fit in a uint.
    const Picture picture = scaled_to_fit(*source.current(), {1024, 1024, lively_pixels});
    const std::vector<cl_uchar> grey = brightness(picture.rgba);
    const Tally got = find_light(queue, program.kernel("find_light"), upload(queue, grey),
                                 picture.width, picture.height, level);
    const double lit = got.counts[0];
    const double x = lit > 0 ? got.counts[1] / lit : -1, y = lit > 0 ? got.counts[2] / lit : -1;
    const auto marked = std::make_shared<Picture>(with_cross(picture, grey, level, x, y));
    source.save(*marked);
    s.show(Image{"the bright pixels, and their centre as your kernel gives it", marked});
    s.time("find_light", got.event);
    s.report("bright_pixels", got.counts[0]);
    s.report("x", x);
    s.report("y", y);
  }
}

}  // namespace lesson
