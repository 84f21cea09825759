#pragma once

// A function for each step. It sets up, and then runs host.hpp's code after each save or move of a
// control.

#include <algorithm>
#include <bit>
#include <clsandbox/building_cases.hpp>
#include <clsandbox/lesson.hpp>
#include <numeric>

#include "../shared/levels.hpp"
#include "drawing.hpp"
#include "host.hpp"

namespace lesson {

using namespace clsandbox;
using namespace prefix_sum;

inline Numbers sample(std::size_t n, int least, int most) {
  return Random(6).integers<cl_uint>(n, least, most);
}

/// The scan of the step across_groups, for the steps that build on it.
inline cl::Program shipped_scan(const Stage& s, const cl::Context& context) {
  return build_program(context, shipped_kernel(s, "across_groups.cl"));
}

inline void running_total(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  LiveProgram program(s, context);
  const Slider n(s, "n", 1, 1 << 14, 12);
  while (s.next()) {
    const cl::Kernel kernel = program.kernel("running_total");
    const Numbers values = sample(n, 1, 9);
    const Array sums = zeros(queue, n);
    const cl::Event event = launch(queue, kernel, n, group_size(queue, kernel, 64),
                                   upload(queue, values).buffer, sums.buffer, sums.count);
    const Numbers got = download(queue, sums);

    show_running_total(s, values, got);
    s.time("running_total", event);
    s.report("total", got.back());
  }
}

inline void scan_rounds(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device());
  LiveProgram program(s, context);
  const Slider n(s, "n", 2, 16, 8);
  while (s.next()) {
    const cl::Kernel kernel = program.kernel("scan_rounds");
    const cl_uint group = group_size(queue, kernel, n);
    const cl_uint rounds = std::bit_width(group - 1);
    // A spare row, since OpenCL has no empty buffer and a group of 1 has no rounds.
    const Array levels = zeros(queue, (rounds + 1) * group);
    const Array sums = zeros(queue, group);
    const auto run = [&](const Numbers& values) {
      launch(queue, kernel, group, group, upload(queue, values).buffer, sums.buffer,
             cl::Local(group * sizeof(cl_uint)), levels.buffer);
    };
    const Numbers values = sample(group, 1, 9);

    s.show(trace_levels("scratch, round by round", numbers(values), [&](const auto& input) {
      run({input.begin(), input.end()});
      std::vector<double> rows = numbers(download(queue, levels));
      rows.resize(rounds * group);
      return rows;
    }));
    run(values);
    const Numbers got = download(queue, sums);
    s.show(
        Cells{.title = "sums", .values = numbers(got), .expected = numbers(scan_on_host(values))});
    s.report("rounds", rounds);
    s.report("wrong", count_wrong(got, scan_on_host(values)));
  }
}

inline void horizon(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device());
  LiveProgram program(s, context);
  const Slider n(s, "n", 1, 128, 12);
  while (s.next()) {
    const cl::Kernel kernel = program.kernel("horizon");
    const cl_uint group = group_size(queue, kernel, n);
    // A rising street, so that many buildings show.
    Numbers heights = sample(group, 1, 20), expected(group);
    for (std::size_t i = 1; i < group; ++i) {
      heights[i] += i;
      expected[i] = std::max(expected[i - 1], heights[i - 1]);
    }
    const Array before = zeros(queue, group);
    launch(queue, kernel, group, group, upload(queue, heights).buffer, before.buffer,
           cl::Local(group * sizeof(cl_uint)), group);
    const Numbers got = download(queue, before);

    show_skyline(s, heights, got, expected);
    s.report("wrong", count_wrong(got, expected));
  }
}

inline void across_groups(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device());
  LiveProgram program(s, context);
  const Slider n(s, "n", 1, 1 << 20, 12);
  const Slider group(s, "group", 1, 256, 4, Scale::powers_of_two);
  while (s.next()) {
    const Scanner scanner(queue, program.program(), group);
    const Numbers values = sample(n, 1, 9), expected = scan_on_host(values);
    const Array uploaded = upload(queue, values);
    const Numbers got = download(queue, scanner.scan(uploaded));
    show_stages(s, queue, scanner, values, got, expected);
    s.report("total", got.back());
    s.report("wrong", count_wrong(got, expected));
  }
}

inline void carry_bug(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device());
  const cl::Program scan = shipped_scan(s, context);
  LiveProgram program(s, context);
  const Slider groups(s, "groups", 1, 1024, 512);
  const Button again(s, "run again", 'r');
  while (s.next()) {
    const cl::Kernel kernel = program.kernel("carry");
    const Scanner scanner(queue, scan, group_size(queue, kernel));
    const cl_uint n = groups * scanner.group();
    const Numbers values = sample(n, 1, 9), expected = scan_on_host(values);
    const Scanner::Pieces pieces = scanner.scan_groups(upload(queue, values));
    launch(queue, kernel, n, scanner.group(), pieces.sums.buffer, pieces.totals.buffer,
           pieces.sums.count);
    const Numbers got = download(queue, pieces.sums);

    show_whole_scan(s, got, expected);
  }
}

inline void compaction(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device());
  const Scanner scanner(queue, shipped_scan(s, context));
  LiveProgram program(s, context);
  const Slider n(s, "n", 1, 1 << 20, 12);
  while (s.next()) {
    const Numbers values = sample(n, 1, 99);
    const Compacted result = compact(queue, scanner, program.kernel("mark"),
                                     program.kernel("scatter"), upload(queue, values));
    const Numbers flags = download(queue, result.flags), kept = download(queue, result.kept);
    const Numbers out = result.out.count > 0 ? download(queue, result.out) : Numbers{};

    show_compaction(s, values, flags, kept, out);
    s.report("kept", out.size());
    s.report("sum_of_kept", std::accumulate(out.begin(), out.end(), std::int64_t{0}));
  }
}

inline void split(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device());
  const Scanner scanner(queue, shipped_scan(s, context));
  const cl::Kernel mark_bit(build_program(context, shipped_kernel(s, "mark_bit.cl")), "mark_bit");
  LiveProgram program(s, context);
  const Slider n(s, "n", 1, 4096, 64);
  const Slider bits(s, "bits", 1, 6, 6);
  while (s.next()) {
    const Numbers values = sample(n, 0, 63);
    const Numbers got =
        download(queue, sort_by_bits(queue, scanner, mark_bit, program.kernel("split"),
                                     upload(queue, values), bits));
    show_split(s, values, got, bits);
    Numbers sorted = values;
    std::sort(sorted.begin(), sorted.end());
    s.report("sorted", got == sorted);
  }
}

}  // namespace lesson
