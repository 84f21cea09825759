#pragma once

// How the steps' results are shown. Nothing here is needed to use OpenCL.

#include <algorithm>
#include <clsandbox/lesson.hpp>
#include <cmath>

#include "warps.hpp"

namespace lesson {

using namespace clsandbox;
using namespace work_items;

inline Shape shape(int width, int height) {
  return {static_cast<std::size_t>(width), static_cast<std::size_t>(height)};
}

/// The part of the fractal that the learner has zoomed to.
class Zoom {
 public:
  Zoom(Stage& s, const std::string& title) : title_(title), canvas_(s, title) {}

  /// Pixels are square, and few enough for a CPU to keep up with the mouse.
  Window window() {
    const Viewport view = canvas_.viewport(whole_width, whole_height);
    const double side =
        std::sqrt(view.region.width * view.region.height / (whole_width * whole_height));
    const Shape pixels = shape(std::ceil(view.region.width / side - 1e-6),
                               std::ceil(view.region.height / side - 1e-6));
    covers_ = {view.region.x, view.region.y, pixels.width * side, pixels.height * side};
    const double scale = 3.3 / whole_width;
    return {pixels,
            {{static_cast<float>(covers_.x * scale - 2.3),
              static_cast<float>(covers_.y * scale - 1.1)}},
            static_cast<float>(side * scale)};
  }

  /// A picture of the last window(). `probe` describes the pixel under the mouse.
  Image image(const std::shared_ptr<const Picture>& picture,
              const std::function<std::string(std::size_t, std::size_t)>& probe) const {
    const auto at = [covers = covers_, picture, probe](double x, double y) {
      const double column = (x - covers.x) / covers.width, row = (y - covers.y) / covers.height;
      if (column < 0 || column >= 1 || row < 0 || row >= 1)
        return std::string();
      return probe(column * picture->width, row * picture->height);
    };
    return {title_, picture, nullptr, whole_width, whole_height, covers_, at};
  }

 private:
  static constexpr double whole_width = 480, whole_height = 320;
  std::string title_;
  Canvas canvas_;
  Region covers_;
};

/// Busy turns in dark blue, idle turns in orange, and a white frame round the chosen warp.
inline std::shared_ptr<Picture> paint_waste(const std::vector<Warp>& warps, const Warp& chosen,
                                            Shape grid, Shape shape, int limit) {
  auto picture =
      std::make_shared<Picture>(Picture{static_cast<int>(grid.width), static_cast<int>(grid.height),
                                        std::vector<std::uint8_t>(4 * grid.items(), 255)});
  const auto near_chosen = [&](std::size_t x, std::size_t y, std::size_t margin) {
    return x + margin >= chosen.x && x < chosen.x + shape.width + margin &&
           y + margin >= chosen.y && y < chosen.y + shape.height + margin;
  };
  for (const Warp& warp : warps)
    for (std::size_t item = 0; item < shape.items(); ++item) {
      const std::size_t x = warp.x + item % shape.width, y = warp.y + item / shape.width;
      if (x >= grid.width || y >= grid.height || (near_chosen(x, y, 4) && !near_chosen(x, y, 2)))
        continue;
      const double busy = std::clamp(1.0 * warp.turns[item] / limit, 0.0, 1.0);
      const double idle = std::clamp((warp.slowest - warp.turns[item]) / limit, 0.0, 1.0 - busy);
      std::uint8_t* pixel = &picture->rgba[4 * (y * grid.width + x)];
      pixel[0] = 15 + 15 * busy + 230 * idle;
      pixel[1] = 15 + 55 * busy + 135 * idle;
      pixel[2] = 20 + 120 * busy + 20 * idle;
    }
  return picture;
}

/// For each stage: the calls in C, and the same in C++.
inline std::vector<std::pair<Listing, Listing>> side_by_side(const Stage& s) {
  const auto c = [&](const char* from, const char* until = "") {
    Listing listing = quote(s, "../02_buffer_sum/host.hpp", from, until);
    listing.title = "C, from lesson 02";
    return listing;
  };
  const auto cpp = [&](const char* from, const char* until = "") {
    Listing listing = quote(s, "host.hpp", from, until);
    listing.title = "C++";
    return listing;
  };
  return {
      {c("clCreateContext(", "\"clCreateCommandQueue\""), cpp("cl::Context", "cl::CommandQueue")},
      {c("clCreateProgramWithSource(", "\"clCreateKernel\""), cpp("cl::Program", "cl::Kernel")},
      {c("clCreateBuffer(", "CL_MEM_READ_WRITE"), cpp("cl::Buffer a_buffer", "cl::Buffer out")},
      {c("clSetKernelArg(", "&cl.out"), cpp("// setArg takes", "setArg(3")},
      {c("clEnqueueNDRangeKernel("), cpp("enqueueNDRangeKernel(")},
      {c("clEnqueueReadBuffer("), cpp("enqueueReadBuffer(")},
      {c("clReleaseKernel(", "clReleaseContext("), cpp("// Destructors", "return result")}};
}

inline void show_grid(Stage& s, const std::vector<cl_int>& values, Shape size, Shape group) {
  const Shape range{round_up(size.width, group.width), round_up(size.height, group.height)};
  Cells cells{.title = "what each work-item wrote; groups are tinted, and spare items are dots",
              .columns = range.width};
  for (std::size_t y = 0; y < range.height; ++y)
    for (std::size_t x = 0; x < range.width; ++x) {
      const bool spare = x >= size.width || y >= size.height;
      const int value = spare ? 0 : values[y * size.width + x];
      cells.values.push_back(value);
      cells.labels.push_back(spare ? "·" : std::to_string(value));
      cells.tones.push_back((x / group.width + y / group.height) % 2 ? Tone::accent : Tone::plain);
    }
  s.show(cells);
  s.report("work_items", range.items());
  s.report("spare_items", range.items() - size.items());
}

/// `rank` picks a warp, from the most wasteful on.
inline void show_waste(Stage& s, const Zoom& zoom, const std::vector<cl_int>& turns, Shape pixels,
                       Shape team, int limit, int rank) {
  const std::vector<Warp> warps = warps_by_waste(turns, pixels, team);
  const Warp& chosen = warps[std::min<std::size_t>(rank, warps.size()) - 1];

  s.show(zoom.image(paint_waste(warps, chosen, pixels, team, limit),
                    [turns, width = pixels.width](std::size_t x, std::size_t y) {
                      return fmt::format("{} turns", turns[y * width + x]);
                    }));
  s.show(Plot{"the warp in the white frame",
              {{"turns needed", numbers(chosen.turns), {}, Plot::Style::bars},
               {"turns taken",
                std::vector<double>(team.items(), chosen.slowest),
                {},
                Plot::Style::dashed}},
              "work-item",
              "turns"},
         {.height = 0.6});
  if (s.device_info().type == DeviceType::cpu)
    s.show(
        Note{"A CPU has no warps, so its times hide this. The picture models a GPU; the Replay "
             "tab shows what each item did.",
             Tone::muted});
  s.report("idle_percent", 100 * idle_share(warps));
}

inline void show_sweep(Stage& s, const Plot::Series& times, Shape pixels) {
  s.show(Plot{
      .title = fmt::format("{} by {} pixels, the best of five runs", pixels.width, pixels.height),
      .series = {times},
      .x_label = "work-items in a group",
      .y_label = "ms",
      .log_x = true});
  if (s.device_info().type == DeviceType::cpu)
    s.show(
        Note{"This is a CPU. It has no warps to fill, so expect a nearly flat line, with bumps "
             "where other programs took a core.",
             Tone::muted});
  const auto best = std::min_element(times.y.begin(), times.y.end());
  s.report("fastest_group", static_cast<int>(times.x[best - times.y.begin()]));
  s.report("sizes_timed", times.y.size());
}

}  // namespace lesson
