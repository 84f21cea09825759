#pragma once

#include <clsandbox/steps.hpp>
#include <cmath>

#include <clsandbox/host_task.hpp>

namespace clsandbox {

inline std::vector<HostRun> host_dot_runs() {
  using Size = std::pair<std::size_t, std::size_t>;
  std::vector<HostRun> runs;
  // Real limits are not always powers of two, and can be 1.
  for (const auto& [n, limit] :
       {Size{10, 256}, {1, 256}, {7, 1}, {300, 96}, {2000, 2}, {1001, 64}}) {
    Random random(n);
    // Of one sign, so that a term that is lost cannot hide.
    std::vector<float> a = random.floats(n, 0.5F, 2);
    std::vector<float> b = random.floats(n, 0.5F, 2);
    if (n == 7) {
      a = {1000, 0, -1000, 250.5F, -700, 900, -400};
      b = {-1000, 300, 1000, -800, 650.25F, 0, 500};
    }
    double dot = 0;
    for (std::size_t i = 0; i < n; ++i)
      dot += static_cast<double>(a[i]) * b[i];
    runs.push_back(
        {.label = fmt::format("n = {}, on a device whose groups hold up to {}", n, limit),
         .input = joined({n}, a, b),
         .expected = {dot},
         .tolerance = std::abs(dot) * 1e-4,
         .group_limit = limit,
         .floats = n});
  }
  return runs;
}

inline Step host_dot_step() {
  return {.name = "host_dot",
          .kind = StepKind::host_exercise,
          .host = std::make_shared<HostTask>(HostTask{host_dot_runs})};
}

}  // namespace clsandbox
