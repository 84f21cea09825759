#pragma once

#include <algorithm>
#include <array>

#include "../11_life/host_exercise.hpp"

namespace clsandbox {

inline Step host_sharing_step() {
  return {.name = "host_sharing",
          .kind = StepKind::host_exercise,
          .host = std::make_shared<HostTask>(
              HostTask{.runs = host_life_runs, .most_downloads = 0, .shares_with_gl = true})};
}

inline HostRun heat_run(std::size_t n, std::size_t steps, std::size_t group_limit) {
  std::vector<float> first = Random(n).floats(n, -100, 100);
  // The ends of the range, and a zero.
  if (n == 13)
    std::ranges::copy(std::array{100.0F, 0.0F, -100.0F}, first.begin() + 4);
  std::vector<double> rod(first.begin(), first.end());
  for (std::size_t step = 0; step < steps; ++step) {
    const std::vector<double> now = rod;
    for (std::size_t i = 0; i < n; ++i)
      rod[i] = (now[i == 0 ? i : i - 1] + 2 * now[i] + now[i + 1 == n ? i : i + 1]) / 4;
  }
  return {.label = fmt::format("n = {}, steps = {}, on a device whose groups hold up to {}", n,
                               steps, group_limit),
          .input = joined({n, steps}, first),
          .expected = rod,
          .tolerance = 0.01,
          .group_limit = group_limit,
          .floats = n};
}

inline Step from_scratch_step() {
  const auto runs = [] {
    return std::vector{heat_run(10, 1, 256), heat_run(1, 3, 256),    heat_run(13, 2, 1),
                       heat_run(257, 4, 96), heat_run(5000, 1, 256), heat_run(23, 300, 256),
                       heat_run(601, 9, 64)};
  };
  return {.name = "from_scratch",
          .kind = StepKind::host_exercise,
          .host = std::make_shared<HostTask>(HostTask{.runs = runs, .most_downloads = 1})};
}

}  // namespace clsandbox
