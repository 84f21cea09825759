#include <algorithm>
#include <cmath>
#include <numeric>

#include "clsandbox/lesson.hpp"
#include "formats/picture_transforms.hpp"
#include "host.hpp"
#include "stage/live_picture.hpp"

using namespace clsandbox;
using namespace histogram;

namespace {

constexpr std::uint64_t lively_pixels = 1 << 20;
constexpr int most_runs = 10;

/// The picture's brightness, repeated until there are at least `millions` of bytes. One small
/// picture is over before a CPU's second core has woken up.
std::vector<cl_uchar> repeated_brightness(const Picture& picture, int millions) {
  const std::vector<cl_uchar> once = brightness(picture.rgba);
  std::vector<cl_uchar> bytes = once;
  while (bytes.size() < std::size_t{1'000'000} * millions)
    bytes.insert(bytes.end(), once.begin(), once.end());
  return bytes;
}

std::int64_t total(const Counts& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
}

/// Shows the picture beside the device's bins and the true ones. Returns how many counts are lost.
std::int64_t show_bins(Stage& s, const std::shared_ptr<const Picture>& picture, const Counts& got,
                       const Counts& expected) {
  s.show(Image{"picture", picture}, {.weight = 0.6});
  s.beside(
      Plot{"histogram",
           {{"device", numbers(got), {}, Plot::Style::bars}, {"true count", numbers(expected)}},
           "brightness",
           "pixels"});
  const std::int64_t lost = total(expected) - total(got);
  s.report("pixels", total(expected));
  s.report("lost", lost);
  s.report("bins_right", got == expected);
  return lost;
}

Note verdict_on(std::int64_t lost, std::size_t pixels, int runs, const DeviceInfo& device) {
  if (lost != 0)
    return {fmt::format("**{}** counts were lost: {:.3g}%.{}", lost, 100.0 * lost / pixels,
                        runs > 1 ? fmt::format(" It took {} runs to see a loss.", runs) : ""),
            Tone::bad};
  return {fmt::format(
      "No count was lost in {} runs. {} The Replay tab shows whether the race is there.", runs,
      device.compute_units == 1
          ? "This device has one compute unit, which runs groups one at a time."
          : "Unless you mended the kernel, that was luck: on a busy computer, or with few pixels, "
            "the cores may never count at the same moment. Run again, or raise `millions`.")};
}

/// The demo with the race and the exercise without it.
void count_picture(Stage& s, bool racing) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  LiveProgram program(s, context);
  LivePicture source(s, lively_pixels);
  const Slider millions(s, "millions", 0, 32, racing ? 16 : 2, Scale::linear);
  const Button again(s, "run again", 'r');
  cl::Kernel lock_step;
  if (racing)
    lock_step = cl::Kernel(build_program(context, shipped_kernel(s, "lock_step.cl")), "lock_step");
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
    const std::size_t warp = group_size(queue, lock_step, 32);
    const Counts in_lock_step =
        count(queue, lock_step, data, 256, groups_for(bytes.size(), warp), warp).counts;
    const auto lost_from = [&](const Counts& counts) {
      std::vector<double> missing = numbers(expected);
      for (std::size_t v = 0; v < missing.size(); ++v)
        missing[v] -= counts[v];
      return missing;
    };
    s.show(Plot{"counts lost from each bin",
                {{"by this device", lost_from(got.counts), {}, Plot::Style::bars}}},
           {.height = 0.9});
    s.beside(Plot{"and with warps of 32 imitated",
                  {{"in lock-step", lost_from(in_lock_step), {}, Plot::Style::bars}}});
    s.report("lost_in_lock_step", total(expected) - total(in_lock_step));
    s.show(verdict_on(lost, bytes.size(), runs, s.device_info()));
  }
}

void tickets(Stage& s) {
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

      Levels levels{name,
                    {{"counter before", {0}},
                     {"each item saw", numbers(download(queue, taken))},
                     {"counter after", numbers(end)}}};
      for (std::size_t item = 0; item < group; ++item) {
        levels.rows[1].arrows.push_back({0, item});
        levels.rows[2].arrows.push_back({item, 0});
      }
      s.show(levels);
      s.report(name, end.front());
    }
}

void contention(Stage& s) {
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
      count(queue, kernel, data, 1, groups, group);  // A driver may compile at the first launch.
      const Tally got = count(queue, kernel, data, 1, groups, group);
      times.bars.push_back({name, event_milliseconds(got.event)});
      atomics.bars.push_back({name, 1.0 * (name == "count_locally" ? groups : got.counts.front())});
      s.report(name, got.counts.front());
    }
    s.show(atomics);
    if (times.bars.front().value > 0)
      s.show(times);
    else
      s.show(Note{"This driver does not time its kernels.", Tone::muted});
    if (s.device_info().type == DeviceType::cpu)
      s.show(
          Note{"On a CPU only a few cores compete, and a local atomic costs as much as a global "
               "one, so expect no gain in time here. The Replay tab shows where the atomics go.",
               Tone::muted});
  }
}

void local_bins(Stage& s) {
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

/// Dims the pixels below `level`, and draws a cross through (x, y).
Picture with_cross(Picture picture, const std::vector<cl_uchar>& grey, int level, double x,
                   double y) {
  for (std::size_t i = 0; i < grey.size(); ++i) {
    const std::size_t column = i % picture.width, row = i / picture.width;
    std::uint8_t* pixel = &picture.rgba[4 * i];
    if (std::abs(column - x) < 1 || std::abs(row - y) < 1)
      std::copy_n("\xff\xa0\x20\xff", 4, pixel);
    else if (grey[i] < level)
      std::transform(pixel, pixel + 3, pixel, [](std::uint8_t part) { return part / 4; });
  }
  return picture;
}

void light(Stage& s) {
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

}  // namespace

int main(int argc, char** argv) {
  return run_lesson(argc, argv, "05_histogram",
                    {{"lost_counts", [](Stage& s) { count_picture(s, true); }},
                     {"tickets", tickets},
                     {"histogram", [](Stage& s) { count_picture(s, false); }},
                     {"contention", contention},
                     {"local_bins", local_bins},
                     {"find_light", light}},
                    ExtraFlags::picture);
}
