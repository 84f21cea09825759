#pragma once

// How the steps' results are shown. Nothing here is needed to use OpenCL.

#include <algorithm>
#include <clsandbox/lesson.hpp>
#include <cmath>

#include "host.hpp"

namespace lesson {

using namespace clsandbox;
using namespace dot_product;

/// What each group should make of its values.
inline std::vector<double> group_sums(const std::vector<float>& values, std::size_t group) {
  std::vector<double> sums(round_up(values.size(), group) / group);
  for (std::size_t i = 0; i < values.size(); ++i)
    sums[i / group] += values[i];
  return sums;
}

inline std::vector<float> products_of(const Ramps& data) {
  std::vector<float> products(data.a.size());
  std::transform(data.a.begin(), data.a.end(), data.b.begin(), products.begin(), std::multiplies());
  return products;
}

/// Who sees what, for the first few groups.
inline Diagram memory_map(std::size_t groups, std::size_t group) {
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

struct Answers {
  double exact = 0, loop = 0, tree = 0;
  double error(double answer) const { return std::abs(answer - exact) / exact; }
};

inline void show_products(Stage& s, const Ramps& data, const std::vector<float>& values,
                          float sum) {
  s.show(Cells{"a", numbers(data.a)});
  s.show(Cells{"b", numbers(data.b)});
  s.show(Cells{"products, from the device", numbers(values)});
  s.show(
      Note{fmt::format("The host downloads **{} bytes** and adds them up alone, to get "
                       "**{:.0f}**: an answer of 4 bytes.",
                       values.size() * sizeof(float), sum)});
}

inline void show_group_sums(Stage& s, const std::vector<float>& values,
                            const std::vector<float>& sums, std::size_t group) {
  s.show(Cells{.title = "values, tinted by work-group", .values = numbers(values), .group = group});
  s.show(Cells{.title = "partial: one sum for each group",
               .values = numbers(sums),
               .group = 1,
               .expected = group_sums(values, group)});
  s.show(memory_map(sums.size(), group));
}

inline void show_dot(Stage& s, const Ramps& data, const std::vector<float>& sums,
                     std::size_t group) {
  s.show(Cells{.title = "a", .values = numbers(data.a), .group = group});
  s.show(Cells{.title = "b", .values = numbers(data.b), .group = group});
  s.show(Cells{.title = "partial",
               .values = numbers(sums),
               .group = 1,
               .expected = group_sums(products_of(data), group)});
}

inline void show_passes(Stage& s, const cl::CommandQueue& queue, const std::vector<Array>& passes,
                        std::size_t group) {
  const UnlistedCalls only_for_the_picture;
  Levels levels{"each row is a buffer in global memory"};
  Bars bars{.title = "values left after each launch", .unit = "values", .logarithmic = true};
  const bool few = passes[0].count <= 32;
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
                          passes.back().count * sizeof(float), passes[0].count * sizeof(float))});
}

inline void show_errors(Stage& s, int n, const Answers& full,
                        const std::map<int, Answers>& by_size) {
  Plot plot{.title = "error as the arrays grow",
            .series = {{"float loop"}, {"tree"}},
            .x_label = "n",
            .y_label = "error, in millionths of the answer",
            .log_x = true};
  for (const auto& [size, answers] : by_size) {
    for (Plot::Series& series : plot.series)
      series.x.push_back(size);
    plot.series[0].y.push_back(1e6 * answers.error(answers.loop));
    plot.series[1].y.push_back(1e6 * answers.error(answers.tree));
  }
  const auto row = [&](const char* name, double answer) {
    return std::vector<std::string>{name, fmt::format("{:.9e}", answer),
                                    fmt::format("{:.3f}", 1e6 * full.error(answer))};
  };
  s.show(Table{fmt::format("a[i] = i and b[i] = n - i, for n = {}", n),
               {"added by", "answer", "error in millionths"},
               {row("formula (exact)", full.exact), row("float loop, host", full.loop),
                row("tree, device", full.tree)}},
         {.height = 0.5});
  s.show(plot);
}

}  // namespace lesson
