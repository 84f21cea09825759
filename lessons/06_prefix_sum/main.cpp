#include <algorithm>
#include <bit>

#include "check/building_cases.hpp"
#include "clsandbox/lesson.hpp"
#include "host.hpp"
#include "stage/levels.hpp"

using namespace clsandbox;
using namespace prefix_sum;

namespace {

Numbers sample(std::size_t n, int least, int most) {
  return Random(6).integers<cl_uint>(n, least, most);
}

std::size_t count_wrong(const Numbers& got, const Numbers& expected) {
  return std::inner_product(got.begin(), got.end(), expected.begin(), std::size_t{0}, std::plus(),
                            std::not_equal_to());
}

/// The scan of the step across_groups, for the steps that build on it.
cl::Program shipped_scan(const Stage& s, const cl::Context& context) {
  return build_program(context, shipped_kernel(s, "across_groups.cl"));
}

void running_total(Stage& s) {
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

    s.show(Cells{"values", numbers(values)});
    s.show(Cells{"sums", numbers(got)});
    s.show(Bars{.title = "additions",
                .bars = {{"one loop on the host", 1.0 * n},
                         {"a loop in every item", 0.5 * n * (n + 1), Tone::accent}}});
    s.time("running_total", event);
    s.report("total", got.back());
  }
}

void scan_rounds(Stage& s) {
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

void horizon(Stage& s) {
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

    s.show(Plot{"the skyline",
                {{"heights", numbers(heights), {}, Plot::Style::bars}, {"before", numbers(got)}},
                "building",
                "height"});
    s.show(Cells{"heights", numbers(heights)});
    s.show(Cells{.title = "before", .values = numbers(got), .expected = numbers(expected)});
    s.report("wrong", count_wrong(got, expected));
  }
}

void across_groups(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device());
  LiveProgram program(s, context);
  const Slider n(s, "n", 1, 1 << 20, 12);
  const Slider group(s, "group", 1, 256, 4, Scale::powers_of_two);
  while (s.next()) {
    const Scanner scanner(queue, program.program(), group);
    const Numbers values = sample(n, 1, 9), expected = scan_on_host(values);
    const Array uploaded = upload(queue, values);
    const Scanner::Pieces pieces = scanner.scan_groups(uploaded);
    const Numbers got = download(queue, scanner.scan(uploaded));

    const auto show = [&](const char* title, const Numbers& cells, std::size_t tint) {
      s.show(Cells{.title = title, .values = numbers(cells), .group = tint});
    };
    show("values", values, scanner.group());
    show("1. each group's own scan", download(queue, pieces.sums), scanner.group());
    show("and its total", download(queue, pieces.totals), 1);
    show("2. carries: the scan of the totals", download(queue, scanner.scan(pieces.totals)), 1);
    s.show(Cells{.title = "3. with the carry of the group before added",
                 .values = numbers(got),
                 .group = scanner.group(),
                 .expected = numbers(expected)});
    s.report("total", got.back());
    s.report("wrong", count_wrong(got, expected));
  }
}

void carry_bug(Stage& s) {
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

    s.show(
        Plot{"the whole scan",
             {{"device", numbers(got)}, {"expected", numbers(expected), {}, Plot::Style::dashed}},
             "i",
             "sums[i]"});
    const std::size_t wrong = count_wrong(got, expected);
    s.show(wrong > 0 ? Note{fmt::format("**{}** sums are wrong in this run.", wrong), Tone::bad}
                     : Note{"All sums are right in this run. A CPU often runs groups in order, "
                            "which hides a race between them. The checker and the Replay tab tell "
                            "whether there is one."});
    s.report("wrong", wrong);
  }
}

void compaction(Stage& s) {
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

    s.show(Cells{"values", numbers(values)});
    s.show(Cells{"1. mark: flags", numbers(flags)});
    s.show(Cells{"2. scan: kept", numbers(kept)});
    if (n <= 24) {
      Levels moves{"3. scatter", {{"values", numbers(values)}, {"out", numbers(out)}}};
      for (std::size_t i = 0; i < values.size(); ++i)
        if (flags[i] == 1 && kept[i] - 1 < out.size())
          moves.rows[1].arrows.push_back({i, kept[i] - 1});
      s.show(moves);
    } else {
      s.show(Cells{"3. scatter: out", numbers(out)});
    }
    s.report("kept", out.size());
    s.report("sum_of_kept", std::accumulate(out.begin(), out.end(), std::int64_t{0}));
  }
}

void split(Stage& s) {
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
    s.show(Plot{"values", {{"values", numbers(values), {}, Plot::Style::bars}}});
    s.show(Plot{fmt::format("after your split on each of the lowest {} bits", int{bits}),
                {{"out", numbers(got), {}, Plot::Style::bars}}});
    Numbers sorted = values;
    std::sort(sorted.begin(), sorted.end());
    s.report("sorted", got == sorted);
  }
}

}  // namespace

int main(int argc, char** argv) {
  return run_lesson(argc, argv, "06_prefix_sum",
                    {{"running_total", running_total},
                     {"scan_rounds", scan_rounds},
                     {"horizon", horizon},
                     {"across_groups", across_groups},
                     {"carry_bug", carry_bug},
                     {"compaction", compaction},
                     {"split", split}});
}
