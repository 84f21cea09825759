#pragma once

// How the steps' results are shown. Nothing here is needed to use OpenCL.

#include <algorithm>
#include <clsandbox/lesson.hpp>

#include "picture_product.hpp"

namespace lesson {

using namespace clsandbox;

/// Which floats 32 neighbouring work-items read, drawn with one 128-byte segment to a row.
inline Image draw_segments(int stride) {
  constexpr int rows = 32;
  auto picture = std::make_shared<Picture>(Picture{32, rows});
  for (int i = 0; i < 32 * rows; ++i) {
    constexpr std::uint8_t colours[3][4] = {
        {30, 34, 46, 255}, {170, 90, 30, 255}, {120, 190, 255, 255}};
    const bool fetched = i < 32 * stride;
    const std::uint8_t* colour = colours[!fetched ? 0 : i % stride != 0 ? 1 : 2];
    picture->rgba.insert(picture->rgba.end(), colour, colour + 4);
  }
  return {.title = "what 32 items fetch (a model)",
          .picture = picture,
          .probe = [](double x, double y) {
            return fmt::format("in[{}]", 32 * static_cast<int>(y) + static_cast<int>(x));
          }};
}

inline double gigaflops(double operations, double milliseconds) {
  return operations / milliseconds / 1e6;
}

inline void show_runs(Stage& s, const std::vector<Times>& runs, double operations) {
  std::vector<double> returned, finished, device, run;
  for (const Times& times : runs) {
    run.push_back(run.size() + 1);
    returned.push_back(times.enqueue);
    finished.push_back(times.finished);
    device.push_back(times.device);
  }
  Plot plot{.title = "nine runs of the same kernel",
            .series = {{"the call returned", returned, run}, {"host's clock", finished, run}},
            .x_label = "run",
            .y_label = "ms",
            .log_y = true};
  if (median(device) > 0)
    plot.series.push_back({"device's clock", device, run, Plot::Style::points});
  s.show(plot, {.height = 2});
  s.time("median", median(finished));
  s.report("GFLOP/s", gigaflops(operations, median(finished)));
}

inline void show_strides(Stage& s, const std::map<int, double>& rates, int stride) {
  Bars chart{.title = "useful bytes, measured", .unit = "GB/s"};
  for (const auto& [each, rate] : rates)
    chart.bars.push_back(
        {fmt::format("stride {}", each), rate, each == stride ? Tone::accent : Tone::plain});
  s.show(draw_segments(stride), {.height = 1.3});
  s.show(
      Note{fmt::format("Each row is a segment of 128 bytes. Blue floats are wanted; orange "
                       "ones come along unused. Segments fetched: **{}**.",
                       stride)});
  s.show(chart);
  if (s.device_info().type != DeviceType::gpu)
    s.show(
        Note{"This device is not a GPU. It has no warps, but it too fetches whole cache "
             "lines, of 64 bytes.",
             Tone::muted});
  s.report("segments", stride);
}

inline void show_in_and_out(Stage& s, const Matrix& in, const Matrix& out, const Matrix& expected) {
  s.show(draw_matrix("in", in));
  s.show(draw_matrix("out", out, expected), {.beside = out.rows > out.columns});
  if (s.device_info().type != DeviceType::gpu)
    s.show(
        Note{"A CPU's caches hide much of this cost. The Replay tab counts the segments that a "
             "GPU would fetch.",
             Tone::muted});
  report_wrong(s, out, expected);
}

inline void show_tiles(Stage& s, const Bars& chart) {
  s.show(chart, {.height = 1.2});
  if (s.device_info().type != DeviceType::gpu)
    s.show(
        Note{"A CPU has no separate local memory, and pays for each barrier, so it gains "
             "little from tiles. The loads fall all the same: see the Replay tab.",
             Tone::muted});
}

inline void show_roofline(Stage& s, double bandwidth, double peak, const Plot::Series& sweep,
                          const std::vector<Plot::Series>& products) {
  const double ridge = bandwidth > 0 ? peak / bandwidth : 1;
  const double left = std::min(0.125, ridge), right = std::max(128.0, ridge);
  Plot plot{.title = "roofline of this device",
            .series = {{"roof",
                        {bandwidth * left, peak, peak},
                        {left, ridge, right},
                        Plot::Style::dashed},
                       sweep},
            .x_label = "operations per byte",
            .y_label = "GFLOP/s",
            .log_x = true,
            .log_y = true};
  plot.series.insert(plot.series.end(), products.begin(), products.end());
  s.show(plot);
  s.report("GB/s", bandwidth);
  s.report("GFLOP/s", peak);
  s.report("ridge", ridge);
}

}  // namespace lesson
