#pragma once

#include <clsandbox/steps.hpp>

#include <clsandbox/host_task.hpp>

namespace clsandbox {

inline std::vector<HostRun> host_sum_runs() {
  std::vector<HostRun> runs;
  for (const std::size_t n : {10, 1, 257, 5000, 1001}) {
    Random random(n);
    const Draw draw = n == 5000 ? Draw::ends : Draw::ordinary;
    std::vector<float> a = random.floats(n, draw, 1000);
    const std::vector<float> b = random.floats(n, draw, 1000);
    // A zero must not be taken for the end of the input.
    if (n > 10)
      a[5] = 0;
    std::vector<double> sums(n);
    for (std::size_t i = 0; i < n; ++i)
      sums[i] = a[i] + b[i];
    runs.push_back({.label = fmt::format("n = {}", n),
                    .input = joined({n}, a, b),
                    .expected = sums,
                    .tolerance = draw == Draw::ends ? 0.01 : 1e-4,
                    .floats = n});
  }
  return runs;
}

inline Step host_sum_step() {
  return {.name = "host_sum",
          .kind = StepKind::host_exercise,
          .host = std::make_shared<HostTask>(HostTask{host_sum_runs})};
}

}  // namespace clsandbox
