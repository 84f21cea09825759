#pragma once

// A function for each step. It sets up, and then runs host.hpp's code after each save or move of a
// control.

#include <bit>
#include <clsandbox/lesson.hpp>

#include "../shared/ladder/chart.hpp"
#include "../shared/levels.hpp"
#include "contest.hpp"
#include "drawing.hpp"
#include "host.hpp"

namespace lesson {

using namespace clsandbox;
using namespace dot_product;

constexpr int largest_n = 8192 * 1024;

inline void products(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  LiveProgram program(s, context);
  const Slider n(s, "n", 1, 1 << 16, 16);
  while (s.next()) {
    const Ramps data = ramps(n);
    const Array made =
        multiply(queue, program.kernel("multiply"), upload(queue, data.a), upload(queue, data.b));
    const std::vector<float> values = download(queue, made);
    const float sum = add_on_host(values);

    show_products(s, data, values, sum);
    s.time("multiply", made.written);
    s.report("dot", sum);
  }
}

inline void local_memory(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  LiveProgram program(s, context);
  const Slider n(s, "n", 1, 256, 16);
  const Slider wanted(s, "group", 1, largest_group, 4, Scale::powers_of_two);
  while (s.next()) {
    const cl::Kernel kernel = program.kernel("sum_groups");
    const std::size_t group = tree_group_size(kernel, s.device(), wanted);
    const std::vector<float> values = products_of(ramps(n));
    const Array partial = sum_groups(queue, kernel, upload(queue, values, group), group);
    const std::vector<float> sums = download(queue, partial);

    show_group_sums(s, values, sums, group);
    s.time("sum_groups", partial.written);
    s.report("dot", add_on_host(sums));
  }
}

inline void tree(Stage& s) {
  constexpr int n = 16;
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  LiveProgram program(s, context);
  const Slider wanted(s, "group", 2, n, n, Scale::powers_of_two);
  while (s.next()) {
    cl::Kernel kernel = program.kernel("tree");
    const std::size_t group = tree_group_size(kernel, s.device(), wanted);
    const std::size_t rounds = std::bit_width(group) - 1;
    // A spare row, since OpenCL has no empty buffer and a group of 1 has no rounds.
    const Array levels = [&] {
      const UnlistedCalls only_for_the_picture;
      return upload(queue, std::vector<float>((rounds + 1) * n));
    }();
    kernel.setArg(3, levels.buffer);
    const auto run = [&](const std::vector<float>& values) {
      return download(queue, sum_groups(queue, kernel, upload(queue, values), group));
    };
    const std::vector<float> values = products_of(ramps(n));

    s.show(trace_levels("scratch, round by round", numbers(values), [&](const auto& input) {
      run({input.begin(), input.end()});
      std::vector<double> rows = numbers(download(queue, levels));
      rows.resize(rounds * n);
      return rows;
    }));
    const std::vector<float> sums = run(values);
    s.show(
        Cells{.title = "partial", .values = numbers(sums), .expected = group_sums(values, group)});
    s.report("rounds", rounds);
    s.report("dot", add_on_host(sums));
  }
}

inline void dot(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  LiveProgram program(s, context);
  const Slider n(s, "n", 1, 256, 13);
  const Slider wanted(s, "group", 1, largest_group, 4, Scale::powers_of_two);
  while (s.next()) {
    const cl::Kernel kernel = program.kernel("dot_partial");
    const std::size_t group = tree_group_size(kernel, s.device(), wanted);
    const Ramps data = ramps(n);
    const Array partial =
        dot_partial(queue, kernel, upload(queue, data.a), upload(queue, data.b), group);
    const std::vector<float> sums = download(queue, partial);

    show_dot(s, data, sums, group);
    s.time("dot_partial", partial.written);
    s.report("spare_items", round_up(n, group) - n);
    s.report("dot", add_on_host(sums));
    s.report("exact", data.exact_dot);
  }
}

inline void second_pass(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  LiveProgram program(s, context);
  const Slider n(s, "n", 1, largest_n, 16);
  const Slider wanted(s, "group", 1, largest_group, 4, Scale::powers_of_two);
  while (s.next()) {
    const cl::Kernel kernel = program.kernel("sum_groups");
    const std::size_t group = tree_group_size(kernel, s.device(), wanted);
    const Ramps data = ramps(n);
    const Array made = multiply(queue, program.kernel("multiply"), upload(queue, data.a),
                                upload(queue, data.b), group);
    const std::vector<Array> passes = sum_in_passes(queue, kernel, made, group);
    const float sum = add_on_host(download(queue, passes.back()));

    show_passes(s, queue, passes, group);
    s.report("passes", passes.size() - 1);
    s.report("dot", sum);
  }
}

/// The same products, added by one float loop and by the tree.
inline Answers add_both_ways(const cl::CommandQueue& queue, LiveProgram& program, std::size_t n) {
  const cl::Kernel kernel = program.kernel("sum_groups");
  const std::size_t group = tree_group_size(kernel, queue.getInfo<CL_QUEUE_DEVICE>());
  const Ramps data = ramps(n);
  const Array made = multiply(queue, program.kernel("multiply"), upload(queue, data.a),
                              upload(queue, data.b), group);
  const Array last = sum_in_passes(queue, kernel, made, group).back();
  return {data.exact_dot, add_on_host(download(queue, made)), add_on_host(download(queue, last))};
}

inline void float_error(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device());
  LiveProgram program(s, context);
  const Slider n(s, "n", 1024, largest_n, largest_n, Scale::powers_of_two);
  while (s.next()) {
    const Answers full = add_both_ways(queue, program, n);
    std::map<int, Answers> by_size;
    for (int size = 1024; size <= n && s.working("Adding both ways"); size *= 2)
      by_size[size] = size == n ? full : add_both_ways(queue, program, size);
    show_errors(s, n, full, by_size);
    s.report("exact", full.exact);
    s.report("loop_error", full.error(full.loop));
    s.report("tree_error", full.error(full.tree));
  }
}

inline void dot_ladder(Stage& s) {
  DotContest contest(Track(s.device(), Effort::quick));
  LiveProgram program(s, contest.track.context);
  LadderChart chart(s, contest);
  const Slider per_item(s, "per item", 1, 1 << 17, 1, Scale::powers_of_two);
  const Slider group(s, "group", 1, 256, 256, Scale::powers_of_two);
  while (s.next())
    chart.show(program.changed() || per_item.changed() || group.changed(), [&] {
      return contest.enter(program.program(), {.group = static_cast<std::size_t>(group),
                                               .per_item = static_cast<std::size_t>(per_item)});
    });
}

}  // namespace lesson
