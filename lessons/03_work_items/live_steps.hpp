#pragma once

// A function for each step. It sets up, and then runs host.hpp's code after each save or move of a
// control.

#include <algorithm>
#include <chrono>
#include <clsandbox/lesson.hpp>
#include <limits>

#include "drawing.hpp"
#include "host.hpp"

namespace lesson {

using namespace clsandbox;
using namespace work_items;

constexpr Shape usual_group{16, 16};
constexpr std::uint64_t lively_pixels = 1 << 21;

/// What every step but the first sets up.
struct Bench {
  explicit Bench(Stage& s)
      : context(s.device()),
        queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE),
        program(s, context) {}

  cl::Context context;
  cl::CommandQueue queue;
  LiveProgram program;
};

/// A buffer for a kernel to write. `mark` shows where it did not.
template <typename T>
inline cl::Buffer marked(const cl::CommandQueue& queue, Shape size, T mark) {
  const std::size_t bytes = size.items() * sizeof mark;
  cl::Buffer buffer(queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, bytes);
  const UnlistedCalls only_for_the_picture;
  queue.enqueueFillBuffer(buffer, mark, 0, bytes);
  return buffer;
}

/// Magenta, so that pixels which a kernel leaves out stand out.
inline cl::Buffer blank(const cl::CommandQueue& queue, Shape size) {
  return marked(queue, size, cl_uchar4{{255, 0, 255, 255}});
}

inline std::shared_ptr<Picture> fetch(const cl::CommandQueue& queue, const cl::Buffer& pixels,
                                      Shape size) {
  return std::make_shared<Picture>(Picture{static_cast<int>(size.width),
                                           static_cast<int>(size.height),
                                           download<std::uint8_t>(queue, pixels)});
}

/// Runs kernel(in, out, width, height, more...) over `grid`, and shows `in` beside `out`.
template <typename... More>
inline void before_and_after(Stage& s, Bench& bench, const std::string& name, LivePicture& source,
                             const std::shared_ptr<const Picture>& in, Shape grid, Shape out_size,
                             const More&... more) {
  cl::Kernel kernel = bench.program.kernel(name);
  const cl::Buffer pixels = upload(bench.queue, in->rgba);
  const cl::Buffer out = blank(bench.queue, out_size);
  set_arguments(kernel, pixels, out, cl_int(grid.width), cl_int(grid.height), more...);
  const cl::Event event = launch(bench.queue, kernel, grid, usual_group);
  const auto result = fetch(bench.queue, out, out_size);
  source.save(*result);
  s.show(Image{"in", in});
  s.beside(Image{"out", result});
  s.time(name, event);
  s.report("width", result->width);
  s.report("height", result->height);
}

inline void bindings(Stage& s) {
  const auto pairs = side_by_side(s);
  const LiveProgram program(s);
  const Choice stage(
      s, "stage",
      {"context and queue", "build", "buffers", "arguments", "launch", "read", "release"}, 0, ' ');
  std::vector<float> out;
  while (s.next()) {
    if (out.empty() || program.changed())
      out = sum(s.device(), program.source().text, program.options(),
                {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, {9, 8, 7, 6, 5, 4, 3, 2, 1, 0});
    s.show(pairs.at(stage.index()).first);
    s.beside(pairs.at(stage.index()).second);
    s.show(Cells{"out = 1..10 + 9..0", numbers(out)});
    s.report("first", out.front());
  }
}

inline void grid(Stage& s) {
  Bench bench(s);
  const Slider width(s, "width", 1, 16, 10);
  const Slider height(s, "height", 1, 8, 6);
  const Slider group_width(s, "group width", 1, 8, 4);
  const Slider group_height(s, "group height", 1, 4, 4);
  while (s.next()) {
    cl::Kernel kernel = bench.program.kernel("grid");
    const Shape size = shape(width, height);
    const Shape group = allowed_group(kernel, s.device(), shape(group_width, group_height));
    const cl::Buffer out = marked(bench.queue, size, cl_int{-1});
    set_arguments(kernel, out, cl_int{width}, cl_int{height});
    launch(bench.queue, kernel, size, group);
    const auto values = download<cl_int>(bench.queue, out);

    show_grid(s, values, size, group);
  }
}

inline void quarter_turn(Stage& s) {
  Bench bench(s);
  LivePicture source(s, lively_pixels);
  while (s.next()) {
    const auto in = source.current();
    before_and_after(s, bench, "quarter_turn", source, in, shape(in->width, in->height),
                     shape(in->height, in->width));
  }
}

inline void corner_bug(Stage& s) {
  Bench bench(s);
  LivePicture source(s, lively_pixels);
  const Slider width(s, "width", 1, 400, 226, Scale::linear);
  const Slider height(s, "height", 1, 400, 260, Scale::linear);
  while (s.next()) {
    const auto in = source.current();
    // The faulty kernel's spare items read up to a group further right, which must stay in `in`.
    const Shape size = shape(std::min<int>(width, in->width), std::min<int>(height, in->height));
    auto padded = std::make_shared<Picture>(*in);
    padded->rgba.resize(in->rgba.size() + 4 * usual_group.width);
    before_and_after(s, bench, "corner", source, padded, size, size, cl_int{in->width});
  }
}

inline void vectors(Stage& s) {
  constexpr Shape size{400, 400};
  Bench bench(s);
  while (s.next()) {
    cl::Kernel kernel = bench.program.kernel("sunset");
    const cl::Buffer out = blank(bench.queue, size);
    set_arguments(kernel, out, cl_int{size.width}, cl_int{size.height});
    const cl::Event event = launch(bench.queue, kernel, size, usual_group);
    s.show(Image{"out", fetch(bench.queue, out, size)});
    s.time("sunset", event);
    s.report("pixels", size.items());
  }
}

inline void tint(Stage& s) {
  Bench bench(s);
  LivePicture source(s, lively_pixels);
  const RealSlider red(s, "red", 0, 3, 1.5f);
  const RealSlider green(s, "green", 0, 3, 1.1f);
  const RealSlider blue(s, "blue", 0, 3, 0.6f);
  while (s.next()) {
    const auto in = source.current();
    const Shape size = shape(in->width, in->height);
    before_and_after(s, bench, "tint", source, in, size, size, cl_float4{{red, green, blue, 0}});
  }
}

inline void half_size(Stage& s) {
  Bench bench(s);
  LivePicture source(s, lively_pixels);
  while (s.next()) {
    const auto in = source.current();
    const Shape size = shape(in->width / 2, in->height / 2);
    if (size.items() == 0)
      s.show(Note{"This picture has no 2 by 2 block. Drop a larger one on the window.", Tone::bad});
    else
      before_and_after(s, bench, "half_size", source, in, size, size, cl_int{in->width});
  }
}

inline void fractal(Stage& s) {
  Bench bench(s);
  Zoom zoom(s, "the Mandelbrot set");
  const Slider limit(s, "limit", 1, 1024, 100);
  const Slider group_width(s, "group width", 1, 64, 16, Scale::powers_of_two);
  const Slider group_height(s, "group height", 1, 64, 16, Scale::powers_of_two);
  while (s.next()) {
    const cl::Kernel kernel = bench.program.kernel("fractal");
    const Shape group = allowed_group(kernel, s.device(), shape(group_width, group_height));
    const Window window = zoom.window();
    const Fractal drawn = draw_fractal(bench.queue, kernel, window, limit, group);
    s.show(zoom.image(
        fetch(bench.queue, drawn.colours, window.pixels), [group](std::size_t x, std::size_t y) {
          return fmt::format("global id ({}, {})\ngroup id ({}, {})\nlocal id ({}, {})", x, y,
                             x / group.width, y / group.height, x % group.width, y % group.height);
        }));
    s.time("fractal", drawn.drawn);
    s.report("pixels", window.pixels.items());
    s.report("group", fmt::format("{} by {}", group.width, group.height));
  }
}

inline void private_memory(Stage& s) {
  Bench bench(s);
  Zoom zoom(s, "the length of each point's cycle");
  const Slider limit(s, "limit", 1, 1024, 150);
  while (s.next()) {
    const Window window = zoom.window();
    const Fractal drawn =
        draw_fractal(bench.queue, bench.program.kernel("cycles"), window, limit, usual_group);
    const auto cycles = download<cl_int>(bench.queue, drawn.work);
    s.show(zoom.image(fetch(bench.queue, drawn.colours, window.pixels),
                      [cycles, width = window.pixels.width](std::size_t x, std::size_t y) {
                        const int cycle = cycles[y * width + x];
                        return cycle > 0 ? fmt::format("a cycle of {}", cycle) : "no cycle found";
                      }));
    s.time("cycles", drawn.drawn);
    s.report("copies_of_path", window.pixels.items());
  }
}

inline void divergence(Stage& s) {
  Bench bench(s);
  Zoom zoom(s, "model: blue is work, orange is waiting");
  const Slider limit(s, "limit", 1, 1024, 100);
  const Choice warp_shape(s, "warps", {"32 by 1", "8 by 4"});
  const Slider rank(s, "warp", 1, 4000, 300, Scale::logarithmic);
  while (s.next()) {
    const Window window = zoom.window();
    const Shape team = warp_shape.index() == 0 ? Shape{32, 1} : Shape{8, 4};
    const Fractal drawn =
        draw_fractal(bench.queue, bench.program.kernel("fractal"), window, limit, usual_group);
    const auto turns = download<cl_int>(bench.queue, drawn.work);
    show_waste(s, zoom, turns, window.pixels, team, limit, rank);
  }
}

/// By the host's clock, since not every driver times its kernels.
inline double milliseconds(const cl::CommandQueue& queue, const cl::Kernel& kernel, Shape grid,
                           Shape group) {
  const auto start = std::chrono::steady_clock::now();
  launch(queue, kernel, grid, group).wait();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

inline void group_sweep(Stage& s) {
  Bench bench(s);
  const bool cpu = s.device_info().type == DeviceType::cpu;
  const Window window{
      cpu ? Shape{288, 192} : Shape{3072, 2048}, {{-2.3f, -1.1f}}, 3.3f / (cpu ? 288 : 3072)};
  const Slider limit(s, "limit", 1, 1024, 32);
  const Button again(s, "measure again");
  while (s.next()) {
    const cl::Kernel kernel = bench.program.kernel("fractal");
    // This sets the arguments, and keeps the buffers alive.
    const Fractal drawn = draw_fractal(bench.queue, kernel, window, limit, usual_group);
    bench.queue.finish();

    std::vector<Shape> groups;
    Plot::Series times{"time"};
    for (Shape group; group.items() <= allowed_group(kernel, s.device(), usual_group).items();
         (group.width > group.height ? group.height : group.width) *= 2) {
      groups.push_back(group);
      times.x.push_back(group.items());
    }
    // The sizes take turns, so that a busy moment does not spoil all the runs of one.
    times.y.assign(groups.size(), std::numeric_limits<double>::infinity());
    for (int run = 0; run < 5 && (run == 0 || s.working("Timing each size of group")); ++run)
      for (std::size_t k = 0; k < groups.size(); ++k)
        times.y[k] =
            std::min(times.y[k], milliseconds(bench.queue, kernel, window.pixels, groups[k]));
    show_sweep(s, times, window.pixels);
  }
}

}  // namespace lesson
