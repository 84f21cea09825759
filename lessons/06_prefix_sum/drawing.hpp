#pragma once

// How the steps' results are shown. Nothing here is needed to use OpenCL.

#include <clsandbox/lesson.hpp>
#include <numeric>

#include "host.hpp"

namespace lesson {

using namespace clsandbox;
using namespace prefix_sum;

inline void show_running_total(Stage& s, const Numbers& values, const Numbers& got) {
  const auto n = static_cast<double>(values.size());
  s.show(Cells{"values", numbers(values)});
  s.show(Cells{"sums", numbers(got)});
  s.show(Bars{.title = "additions",
              .bars = {{"one loop on the host", n},
                       {"a loop in every item", 0.5 * n * (n + 1), Tone::accent}}});
}

inline void show_skyline(Stage& s, const Numbers& heights, const Numbers& got,
                         const Numbers& expected) {
  s.show(Plot{"the skyline",
              {{"heights", numbers(heights), {}, Plot::Style::bars}, {"before", numbers(got)}},
              "building",
              "height"});
  s.show(Cells{"heights", numbers(heights)});
  s.show(Cells{.title = "before", .values = numbers(got), .expected = numbers(expected)});
}

/// It scans again, and stops after each stage.
inline void show_stages(Stage& s, const cl::CommandQueue& queue, const Scanner& scanner,
                        const Numbers& values, const Numbers& got, const Numbers& expected) {
  const UnlistedCalls only_for_the_picture;
  const Scanner::Pieces pieces = scanner.scan_groups(upload(queue, values));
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
}

inline std::size_t count_wrong(const Numbers& got, const Numbers& expected) {
  return std::inner_product(got.begin(), got.end(), expected.begin(), std::size_t{0}, std::plus(),
                            std::not_equal_to());
}

inline void show_whole_scan(Stage& s, const Numbers& got, const Numbers& expected) {
  s.show(Plot{"the whole scan",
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

inline void show_compaction(Stage& s, const Numbers& values, const Numbers& flags,
                            const Numbers& kept, const Numbers& out) {
  s.show(Cells{"values", numbers(values)});
  s.show(Cells{"1. mark: flags", numbers(flags)});
  s.show(Cells{"2. scan: kept", numbers(kept)});
  if (values.size() <= 24) {
    Levels moves{"3. scatter", {{"values", numbers(values)}, {"out", numbers(out)}}};
    for (std::size_t i = 0; i < values.size(); ++i)
      if (flags[i] == 1 && kept[i] - 1 < out.size())
        moves.rows[1].arrows.push_back({i, kept[i] - 1});
    s.show(moves);
  } else {
    s.show(Cells{"3. scatter: out", numbers(out)});
  }
}

inline void show_split(Stage& s, const Numbers& values, const Numbers& got, int bits) {
  s.show(Plot{"values", {{"values", numbers(values), {}, Plot::Style::bars}}});
  s.show(Plot{fmt::format("after your split on each of the lowest {} bits", bits),
              {{"out", numbers(got), {}, Plot::Style::bars}}});
}

}  // namespace lesson
