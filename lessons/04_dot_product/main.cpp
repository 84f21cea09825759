#include <algorithm>
#include <bit>
#include <cmath>

#include "clsandbox/lesson.hpp"
#include "contest.hpp"
#include "host.hpp"
#include "stage/ladder_chart.hpp"
#include "stage/levels.hpp"

using namespace clsandbox;
using namespace dot_product;

namespace {

constexpr int largest_n = 8192 * 1024;

/// What each group should make of its values.
std::vector<double> group_sums(const std::vector<float>& values, std::size_t group) {
  std::vector<double> sums(round_up(values.size(), group) / group);
  for (std::size_t i = 0; i < values.size(); ++i)
    sums[i / group] += values[i];
  return sums;
}

std::vector<float> products_of(const Ramps& data) {
  std::vector<float> products(data.a.size());
  std::transform(data.a.begin(), data.a.end(), data.b.begin(), products.begin(), std::multiplies());
  return products;
}

void products(Stage& s) {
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

    s.show(Cells{"a", numbers(data.a)});
    s.show(Cells{"b", numbers(data.b)});
    s.show(Cells{"products, from the device", numbers(values)});
    s.show(
        Note{fmt::format("The host downloads **{} bytes** and adds them up alone, to get "
                         "**{:.0f}**: an answer of 4 bytes.",
                         values.size() * sizeof(float), sum)});
    s.time("multiply", made.written);
    s.report("dot", sum);
  }
}

/// Who sees what, for the first few groups.
Diagram memory_map(std::size_t groups, std::size_t group) {
  const std::size_t drawn = std::min<std::size_t>(groups, 4);
  const auto width = static_cast<double>(drawn);
  Diagram map{drawn < groups ? "who sees what (the first four groups)" : "who sees what", width, 5};
  map.boxes = {{"values", "global memory: all groups see it", 0, 0, width},
               {"partial", "global memory", 0, 4, width}};
  for (std::size_t g = 0; g < drawn; ++g) {
    const std::string name = fmt::format("group {}", g);
    map.boxes.push_back(
        {name, fmt::format("its own scratch[{}]", group), 1.0 * g, 2, 1, 1, Tone::accent});
    map.arrows.push_back({"values", name});
    map.arrows.push_back({name, "partial"});
  }
  return map;
}

void local_memory(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  LiveProgram program(s, context);
  const Slider n(s, "n", 1, 256, 16);
  const Slider wanted(s, "group", 1, largest_group, 4, Scale::powers_of_two);
  while (s.next()) {
    const cl::Kernel kernel = program.kernel("sum_groups");
    const std::size_t group = tree_group_size(kernel, s.device(), wanted);
    const std::vector<float> values = products_of(ramps(n));
    const Array partial = sum_groups(queue, kernel, upload(queue, values), group);
    const std::vector<float> sums = download(queue, partial);

    s.show(
        Cells{.title = "values, tinted by work-group", .values = numbers(values), .group = group});
    s.show(Cells{.title = "partial: one sum for each group",
                 .values = numbers(sums),
                 .group = 1,
                 .expected = group_sums(values, group)});
    s.show(memory_map(sums.size(), group));
    s.time("sum_groups", partial.written);
    s.report("dot", add_on_host(sums));
  }
}

void tree(Stage& s) {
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
    const Array levels = upload(queue, std::vector<float>((rounds + 1) * n));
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

void dot(Stage& s) {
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

    s.show(Cells{.title = "a", .values = numbers(data.a), .group = group});
    s.show(Cells{.title = "b", .values = numbers(data.b), .group = group});
    s.show(Cells{.title = "partial",
                 .values = numbers(sums),
                 .group = 1,
                 .expected = group_sums(products_of(data), group)});
    s.time("dot_partial", partial.written);
    s.report("spare_items", round_up(n, group) - n);
    s.report("dot", add_on_host(sums));
    s.report("exact", data.exact_dot);
  }
}

void second_pass(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  LiveProgram program(s, context);
  const Slider n(s, "n", 1, largest_n, 16);
  const Slider wanted(s, "group", 1, largest_group, 4, Scale::powers_of_two);
  while (s.next()) {
    const cl::Kernel kernel = program.kernel("sum_groups");
    const std::size_t group = tree_group_size(kernel, s.device(), wanted);
    const Ramps data = ramps(n);
    const Array made =
        multiply(queue, program.kernel("multiply"), upload(queue, data.a), upload(queue, data.b));
    const std::vector<Array> passes = sum_in_passes(queue, kernel, made, group);
    const float sum = add_on_host(download(queue, passes.back()));

    Levels levels{"each row is a buffer in global memory"};
    Bars bars{.title = "values left after each launch", .unit = "values", .logarithmic = true};
    const bool few = made.count <= 32;
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
      const std::string label = pass == 0 ? "products" : fmt::format("pass {}", pass);
      s.time(label, passes[pass].written);
      bars.bars.push_back({label, static_cast<double>(passes[pass].count)});
      if (!few)
        continue;
      levels.rows.push_back({label, numbers(download(queue, passes[pass]))});
      for (std::size_t from = 0; pass > 0 && from < passes[pass - 1].count; ++from)
        levels.rows.back().arrows.push_back({from, from / group});
    }
    s.show(few ? View(levels) : View(bars));
    s.show(Note{fmt::format("Only the last buffer needs downloading: **{} bytes** instead of {}.",
                            passes.back().count * sizeof(float), made.count * sizeof(float))});
    s.report("passes", passes.size() - 1);
    s.report("dot", sum);
  }
}

struct Answers {
  double exact = 0, loop = 0, tree = 0;
  double error(double answer) const { return std::abs(answer - exact) / exact; }
};

/// The same products, added by one float loop and by the tree.
Answers add_both_ways(const cl::CommandQueue& queue, LiveProgram& program, std::size_t n) {
  const cl::Kernel kernel = program.kernel("sum_groups");
  const std::size_t group = tree_group_size(kernel, queue.getInfo<CL_QUEUE_DEVICE>());
  const Ramps data = ramps(n);
  const Array made =
      multiply(queue, program.kernel("multiply"), upload(queue, data.a), upload(queue, data.b));
  const Array last = sum_in_passes(queue, kernel, made, group).back();
  return {data.exact_dot, add_on_host(download(queue, made)), add_on_host(download(queue, last))};
}

void float_error(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device());
  LiveProgram program(s, context);
  const Slider n(s, "n", 1024, largest_n, largest_n, Scale::powers_of_two);
  while (s.next()) {
    const Answers full = add_both_ways(queue, program, n);
    Plot plot{.title = "error as the arrays grow",
              .series = {{"float loop"}, {"tree"}},
              .x_label = "n",
              .y_label = "error, in millionths of the answer",
              .log_x = true};
    for (int size = 1024; size <= n && s.working("Adding both ways"); size *= 2) {
      const Answers answers = size == n ? full : add_both_ways(queue, program, size);
      for (Plot::Series& series : plot.series)
        series.x.push_back(size);
      plot.series[0].y.push_back(1e6 * answers.error(answers.loop));
      plot.series[1].y.push_back(1e6 * answers.error(answers.tree));
    }

    const auto row = [&](const char* name, double answer) {
      return std::vector<std::string>{name, fmt::format("{:.9e}", answer),
                                      fmt::format("{:.3f}", 1e6 * full.error(answer))};
    };
    s.show(Table{fmt::format("a[i] = i and b[i] = n - i, for n = {}", int{n}),
                 {"added by", "answer", "error in millionths"},
                 {row("formula (exact)", full.exact), row("float loop, host", full.loop),
                  row("tree, device", full.tree)}},
           {.height = 0.5});
    s.show(plot);
    s.report("exact", full.exact);
    s.report("loop_error", full.error(full.loop));
    s.report("tree_error", full.error(full.tree));
  }
}

void dot_ladder(Stage& s) {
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

}  // namespace

int main(int argc, char** argv) {
  return run_lesson(argc, argv, "04_dot_product",
                    {{"products", products},
                     {"local_memory", local_memory},
                     {"tree", tree},
                     {"dot", dot},
                     {"second_pass", second_pass},
                     {"float_error", float_error},
                     {"dot_ladder", dot_ladder}});
}
