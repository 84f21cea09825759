#pragma once

// A function for each step. It sets up, and then runs host.hpp's code after each save or move of a
// control.

#include <algorithm>
#include <clsandbox/lesson.hpp>
#include <cmath>

#include "../shared/ladder/chart.hpp"
#include "contest.hpp"
#include "drawing.hpp"
#include "host.hpp"

namespace lesson {

using namespace clsandbox;

inline cl::CommandQueue timed_queue(const cl::Context& context, const Stage& s) {
  return {context, s.device(), CL_QUEUE_PROFILING_ENABLE};
}

/// Square groups, as near to `side` as the kernel's limit allows.
inline Cover square_groups(const cl::CommandQueue& queue, const cl::Kernel& kernel,
                           std::size_t side) {
  while (side * side > group_within_limit(queue, kernel, side * side))
    side /= 2;
  return {side, side};
}

inline Slider size_slider(Stage& s) {
  const bool gpu = s.device_info().type == DeviceType::gpu;
  return {s, "size", 16, gpu ? 2048 : 512, gpu ? 1024 : 192, Scale::logarithmic};
}

inline Shape cube(int side) {
  const auto length = static_cast<cl_uint>(side);
  return {length, length, length};
}

inline void timing(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue = timed_queue(context, s);
  LiveProgram program(s, context);
  const Slider size = size_slider(s);
  const Choice effect(s, "b", effect_names(), 0, 'b');
  const Button again(s, "run again", 'r');
  while (s.next()) {
    const PictureProduct product(queue, cube(size), effect.text());
    const cl::Kernel kernel = program.kernel("matmul");
    Cover cover = square_groups(queue, kernel, 16);
    cover.rows_first = true;

    std::vector<Times> runs(9);
    for (Times& times : runs)
      times = time_once(queue,
                        [&] { return enqueue_matmul(queue, kernel, product.matrices(), cover); });
    product.show(s, false);
    show_runs(s, runs, cube(size).operations());
  }
}

/// An exercise in which each work-item computes `block` × `block` elements.
inline void multiply(Stage& s, std::size_t block, bool tiled) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue = timed_queue(context, s);
  LiveProgram program(s, context);
  const Choice effect(s, "b", effect_names(), 0, 'b');
  const Shape shape{.m = 141, .n = 250, .k = 211};
  while (s.next()) {
    const PictureProduct product(queue, shape, effect.text());
    cl::Kernel kernel = program.kernel("matmul");
    Cover cover = square_groups(queue, kernel, block == 1 ? 16 : 4);
    cover.columns = cover.rows = block;
    if (tiled)
      set_tiles(kernel, cover);
    s.time("kernel", kernel_milliseconds(queue, [&] {
             return enqueue_matmul(queue, kernel, product.matrices(), cover);
           }));
    product.show(s, true);
  }
}

inline void strides(Stage& s) {
  const Track track(s.device(), Effort::quick);
  const cl::CommandQueue queue = timed_queue(track.context, s);
  LiveProgram program(s, track.context);
  const Slider stride(s, "stride", 1, 32, 8, Scale::powers_of_two);
  const auto n = static_cast<cl_uint>(track.by_size(1U << 18U, 1U << 23U, 1U << 27U));
  const cl::Buffer in(track.context, CL_MEM_READ_ONLY, n * sizeof(float));
  const cl::Buffer out(track.context, CL_MEM_WRITE_ONLY, n * sizeof(float));
  queue.enqueueFillBuffer(in, 1.0F, 0, n * sizeof(float));
  std::map<int, double> rates;
  while (s.next()) {
    if (program.changed()) {
      cl::Kernel kernel = program.kernel("gather");
      for (int each = 1; each <= 32 && s.working(fmt::format("Timing stride {}", each));
           each *= 2) {
        set_arguments(kernel, in, out, static_cast<cl_uint>(each), n);
        const double time = kernel_milliseconds(queue, [&] {
          return enqueue_items(queue, kernel, n, group_within_limit(queue, kernel, 256));
        });
        rates[each] = 2.0 * sizeof(float) * n / time / 1e6;
      }
    }
    show_strides(s, rates, stride);
  }
}

/// For the two exercises that turn one matrix into another. `launch` gets the two buffers.
template <typename Launch>
inline void run_change(Stage& s, const cl::CommandQueue& queue, const Matrix& in,
                       const Matrix& expected, Launch launch) {
  Matrix out{
      expected.rows,
      expected.columns,
  };
  const cl::Buffer from(queue, in.values.begin(), in.values.end(), true);
  const std::size_t bytes = out.values.size() * sizeof(float);
  const cl::Buffer to(queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, bytes);
  {
    const UnlistedCalls marks_what_is_not_written;
    queue.enqueueFillBuffer(to, NAN, 0, bytes);
  }
  s.time("kernel", kernel_milliseconds(queue, [&] { return launch(from, to); }));
  cl::copy(queue, to, out.values.begin(), out.values.end());
  show_in_and_out(s, in, out, expected);
}

inline Matrix wide_picture(const Stage& s) {
  return s.device_info().type == DeviceType::gpu ? picture_matrix(1280, 1916)
                                                 : picture_matrix(320, 479);
}

inline void coalesce(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue = timed_queue(context, s);
  LiveProgram program(s, context);
  const Matrix in = wide_picture(s);
  std::vector<float> weights(in.columns);
  for (std::size_t x = 0; x < weights.size(); ++x)
    weights[x] = 1 - static_cast<float>(x) / static_cast<float>(in.columns);
  Matrix expected = in;
  for (std::size_t i = 0; i < in.values.size(); ++i)
    expected.values[i] *= weights[i % in.columns];
  const cl::Buffer on_device(queue, weights.begin(), weights.end(), true);
  while (s.next()) {
    cl::Kernel kernel = program.kernel("fade");
    run_change(s, queue, in, expected, [&](const cl::Buffer& from, const cl::Buffer& to) {
      set_arguments(kernel, from, on_device, to, static_cast<cl_uint>(in.columns),
                    static_cast<cl_uint>(in.rows));
      return enqueue_items(queue, kernel, in.values.size(), group_within_limit(queue, kernel, 256));
    });
  }
}

inline void transpose(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue = timed_queue(context, s);
  LiveProgram program(s, context);
  const Matrix in = wide_picture(s);
  Matrix expected{in.columns, in.rows};
  for (std::size_t i = 0; i < in.values.size(); ++i)
    expected.at(i % in.columns, i / in.columns) = in.values[i];
  while (s.next()) {
    cl::Kernel kernel = program.kernel("transpose");
    const std::size_t side = square_groups(queue, kernel, 16).group_x;
    run_change(s, queue, in, expected, [&](const cl::Buffer& from, const cl::Buffer& to) {
      set_arguments(kernel, from, to, cl::Local(side * side * sizeof(float)),
                    static_cast<cl_uint>(in.columns), static_cast<cl_uint>(in.rows));
      const cl::NDRange items(items_for(in.columns, 1, side), items_for(in.rows, 1, side));
      cl::Event event;
      queue.enqueueNDRangeKernel(kernel, cl::NullRange, items, {side, side}, nullptr, &event);
      return event;
    });
  }
}

inline void tiles(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue = timed_queue(context, s);
  LiveProgram program(s, context);
  const Slider size = size_slider(s);
  const Choice effect(s, "b", effect_names(), 1, 'b');
  while (s.next()) {
    const PictureProduct product(queue, cube(size), effect.text());
    cl::Kernel kernel = program.kernel("matmul");
    Bars chart{.title = "speed by size of tile", .unit = "GFLOP/s"};
    const std::size_t largest = square_groups(queue, kernel, 16).group_x;
    for (std::size_t side = std::min<std::size_t>(2, largest);
         side <= largest && s.working(fmt::format("Timing tiles of {0}×{0}", side)); side *= 2) {
      const Cover cover{side, side};
      set_tiles(kernel, cover);
      const double time = kernel_milliseconds(
          queue, [&] { return enqueue_matmul(queue, kernel, product.matrices(), cover); });
      chart.bars.push_back({fmt::format("{0}×{0}", side), gigaflops(cube(size).operations(), time),
                            Tone::plain,
                            fmt::format("{} loads an output", 2 * divide_up(size, side))});
    }
    product.show(s, false);
    show_tiles(s, chart);
  }
}

/// Products on the roofline: a rung, and its operations for each byte that it loads.
constexpr std::pair<std::size_t, double> plotted_rungs[] = {{1, 0.25}, {2, 4}, {3, 2}};

inline void roofline(Stage& s) {
  MatmulContest contest(Track(s.device(), Effort::quick));
  const Track& track = contest.track;
  LiveProgram program(s, track.context);
  const Button again(s, "measure again", 'r');
  const auto items = static_cast<cl_uint>(track.by_size(1U << 11U, 1U << 18U, 1U << 22U));
  const std::size_t bytes = sizeof(cl_float8) * 4 * items;
  const cl::Buffer in(track.context, CL_MEM_READ_ONLY, bytes);
  const cl::Buffer out(track.context, CL_MEM_WRITE_ONLY, bytes);
  track.queue.enqueueFillBuffer(in, 1.0F, 0, bytes);

  double bandwidth = 0, peak = 0;
  std::vector<Plot::Series> products;
  while (s.next()) {
    if ((peak == 0 || again) && s.working("Measuring the two roofs")) {
      bandwidth = track.read_limit().rate;
      peak = track.arithmetic_limit().rate;
      products.clear();
      for (const auto& [rung, intensity] : plotted_rungs)
        if (const std::string name = matmul_rungs[rung].name; s.working("Timing: " + name))
          products.push_back({name, {contest.score(rung).rate}, {intensity}, Plot::Style::points});
    }

    cl::Kernel kernel = program.kernel("work");
    Plot::Series sweep{"this kernel"};
    for (cl_uint turns = 1; turns <= 256 && s.working(fmt::format("Timing {} turns", turns));
         turns *= 2) {
      set_arguments(kernel, in, out, turns, items);
      const std::size_t group = group_within_limit(track.queue, kernel, 128);
      const auto run = [&] { enqueue_items(track.queue, kernel, items, group); };
      sweep.x.push_back(2.0 * turns / 8);
      sweep.y.push_back(track.measure(2.0 * turns * 32 * items, run).rate);
    }

    show_roofline(s, bandwidth, peak, sweep, products);
  }
}

inline void matmul_ladder(Stage& s) {
  MatmulContest contest(Track(s.device(), Effort::quick));
  LiveProgram program(s, contest.track.context);
  LadderChart chart(s, contest);
  const Slider block(s, "block", 1, 8, 1, Scale::powers_of_two);
  while (s.next())
    chart.show(program.changed() || block.changed(), [&] {
      Cover cover = square_groups(contest.track.queue, program.kernel("matmul"), 16);
      cover.columns = cover.rows = block;
      return contest.enter(program.program(), cover);
    });
}

}  // namespace lesson
