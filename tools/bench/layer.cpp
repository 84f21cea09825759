// What the OpenCL layer costs a lesson whose Host calls pane is closed.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "bench.hpp"
#include "clsandbox/text.hpp"
#include "os/paths.hpp"
#include "os/process.hpp"
#include "tracing/layer.hpp"

namespace clsandbox {
namespace {

/// Nothing if the lesson gives no frame rate, as without a display.
std::optional<double> frame_milliseconds(const Bench& bench, bool with_layer) {
  const TemporaryFolder workspace;
  const Finished finished = run_to_end(
      {.words = {program_path("11_life").string(), "--device", std::to_string(bench.device().index),
                 "--workspace", workspace.path().string(), "--frames", bench.quick() ? "10" : "150",
                 "--json"},
       .environment = {{"CLSANDBOX_NO_LAYER", with_layer ? "" : "1"}}},
      Milliseconds(300'000));
  for (const std::string_view line : split_lines(finished.output))
    if (const auto event = nlohmann::json::parse(line); event.contains("frames_per_second"))
      return 1000 / event.at("frames_per_second").get<double>();
  return std::nullopt;
}

}  // namespace

void bench_layer(Bench& bench) {
  bench.begin("layer", "a frame of lesson 11, with the Host calls pane closed");
  if (!loader_takes_layer())
    return bench.skip("with the layer", why_no_layer());
  const int rounds = bench.quick() ? 1 : 5;
  std::array<std::vector<double>, 2> times;
  for (int round = 0; round < rounds; ++round) {
    bench.progress(fmt::format("round {} of {}", round + 1, rounds));
    // Taking turns to go first spreads any drift over both.
    for (const int with_layer : {round % 2, 1 - round % 2}) {
      const std::optional<double> time = frame_milliseconds(bench, with_layer == 1);
      if (!time)
        return bench.skip("with the layer", "The lesson drew no frames. It needs a display.");
      times.at(with_layer).push_back(*time);
    }
  }
  for (std::vector<double>& list : times)
    std::sort(list.begin(), list.end());
  const double without = times[0][rounds / 2];
  const double with = times[1][rounds / 2];
  bench.report({"without the layer", without, "ms",
                fmt::format("runs from {:.1f} to {:.1f}", times[0].front(), times[0].back()),
                without / 1000, rounds});
  bench.report({"with the layer", with, "ms", fmt::format("{:+.1f}%", (with / without - 1) * 100),
                with / 1000, rounds});
}

}  // namespace clsandbox
