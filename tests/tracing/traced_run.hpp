#pragma once

#include <doctest/doctest.h>

#include "os/process.hpp"
#include "support/places.hpp"
#include "tracing/call_log.hpp"
#include "tracing/layer.hpp"

namespace clsandbox::test {

struct TracedRun {
  Finished finished;
  Trace trace;

  bool has_mistake(MistakeKind kind, std::string_view words) const {
    for (const Mistake& mistake : trace.mistakes)
      if (mistake.kind == kind && mistake.message.find(words) != std::string::npos)
        return true;
    return false;
  }
};

/// Runs one of the programs beside the tests under the layer.
inline TracedRun traced(const std::string& program, const std::string& word,
                        LayerSettings settings = {}) {
  const TemporaryFolder logs;
  settings.log_folder = logs.path();
  const Finished finished =
      run_to_end({.words = {(build_folder() / "tests" / program).string(), word},
                  .environment = layer_environment(settings)},
                 Milliseconds(120'000));
  const std::vector<Trace> traces = read_call_logs(logs.path());
  return {finished, traces.empty() ? Trace() : traces[0]};
}

}  // namespace clsandbox::test
