#pragma once

#include <clsandbox/steps.hpp>

#include <clsandbox/host_task.hpp>

namespace clsandbox {

/// Odd and even numbers of generations, since the newest board may be in either buffer.
inline std::vector<HostRun> host_life_runs() {
  struct Size {
    std::size_t width, height, generations;
  };
  std::vector<HostRun> runs;
  for (const Size size :
       {Size{7, 5, 1}, {5, 8, 2}, {12, 9, 4}, {70, 3, 1}, {3, 70, 10}, {19, 11, 7}}) {
    const Bytes first = random_board({size.width, size.height});
    Bytes board = first;
    for (std::size_t i = 0; i < size.generations; ++i)
      board = next_generation(board, size.width, size.height);
    runs.push_back({.label = fmt::format("{} x {} cells, to generation {}", size.width, size.height,
                                         size.generations),
                    .input = joined({size.width, size.height, size.generations}, first),
                    .expected = joined({}, board),
                    .columns = size.width});
  }
  return runs;
}

inline Step host_life_step() {
  return {
      .name = "host_life",
      .kind = StepKind::host_exercise,
      .host = std::make_shared<HostTask>(HostTask{.runs = host_life_runs, .most_downloads = 1})};
}

}  // namespace clsandbox
