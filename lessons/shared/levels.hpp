#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include <clsandbox/stage.hpp>

namespace clsandbox {

/// Runs a kernel that adds in rounds. Returns its array after each round, one after the other.
using RunRounds = std::function<std::vector<double>(const std::vector<double>& input)>;

/// The rounds of a reduction or a scan of at most 24 values. The arrows follow the learner's edits:
/// a second run on 1, 2, 4, 8... makes each sum spell out which cells went into it.
inline Levels trace_levels(const std::string& title, const std::vector<double>& input,
                           const RunRounds& run) {
  const UnlistedCalls only_for_the_picture;
  const std::size_t width = input.size();
  std::vector<double> before(width, 1);
  for (std::size_t i = 1; i < width; ++i)
    before[i] = 2 * before[i - 1];
  const std::vector<double> values = run(input);
  const std::vector<double> marks = run(before);

  Levels levels{title, {{"start", input}}};
  for (std::size_t first = 0; first + width <= values.size(); first += width) {
    Levels::Row row{fmt::format("round {}", levels.rows.size()),
                    {values.data() + first, values.data() + first + width}};
    for (std::size_t to = 0; to < width; ++to) {
      const auto added = std::find(before.begin(), before.end(), marks[first + to] - before[to]);
      if (added == before.end())
        continue;
      row.arrows.push_back({to, to});
      row.arrows.push_back({static_cast<std::size_t>(added - before.begin()), to});
    }
    std::copy_n(marks.data() + first, width, before.begin());
    levels.rows.push_back(std::move(row));
  }
  return levels;
}

}  // namespace clsandbox
