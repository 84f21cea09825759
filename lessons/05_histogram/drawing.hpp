#pragma once

// How the steps' results are shown. Nothing here is needed to use OpenCL.

#include <algorithm>
#include <clsandbox/lesson.hpp>
#include <cmath>
#include <numeric>

#include "host.hpp"

namespace lesson {

using namespace clsandbox;
using namespace histogram;

inline std::int64_t total(const Counts& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
}

/// Shows the picture beside the device's bins and the true ones. Returns how many counts are lost.
inline std::int64_t show_bins(Stage& s, const std::shared_ptr<const Picture>& picture,
                              const Counts& got, const Counts& expected) {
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

inline Note verdict_on(std::int64_t lost, std::size_t pixels, int runs, const DeviceInfo& device) {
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

/// Dims the pixels below `level`, and draws a cross through (x, y).
inline Picture with_cross(Picture picture, const std::vector<cl_uchar>& grey, int level, double x,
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

inline void show_losses(Stage& s, const Counts& got, const Counts& in_lock_step,
                        const Counts& expected) {
  const auto lost_from = [&](const Counts& counts) {
    std::vector<double> missing = numbers(expected);
    for (std::size_t v = 0; v < missing.size(); ++v)
      missing[v] -= counts[v];
    return missing;
  };
  s.show(Plot{"counts lost from each bin",
              {{"by this device", lost_from(got), {}, Plot::Style::bars}}},
         {.height = 0.9});
  s.beside(Plot{"and with warps of 32 imitated",
                {{"in lock-step", lost_from(in_lock_step), {}, Plot::Style::bars}}});
  s.report("lost_in_lock_step", total(expected) - total(in_lock_step));
}

inline void show_tickets(Stage& s, const std::string& name, const Counts& seen, const Counts& end) {
  Levels levels{
      name,
      {{"counter before", {0}}, {"each item saw", numbers(seen)}, {"counter after", numbers(end)}}};
  for (std::size_t item = 0; item < seen.size(); ++item) {
    levels.rows[1].arrows.push_back({0, item});
    levels.rows[2].arrows.push_back({item, 0});
  }
  s.show(levels);
}

inline void show_contention(Stage& s, const Bars& atomics, const Bars& times) {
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

}  // namespace lesson
