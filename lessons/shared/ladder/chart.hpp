#pragma once

#include <map>
#include <optional>

#include <clsandbox/controls.hpp>
#include <clsandbox/stage.hpp>
#include "contest.hpp"

namespace clsandbox {

/// The step that ends a lesson: a bar for each rung and for the learner's kernel, beside the
/// device's limit, and below them the source of any rung. Make it before the loop.
class LadderChart {
 public:
  LadderChart(Stage& stage, Contest& contest);

  /// Call once in each pass. `own` prepares the learner's kernel, which is timed when `changed`.
  void show(bool changed, const std::function<Entry()>& own);

 private:
  /// Kept for each device, so that coming back to the step costs nothing.
  struct Scores {
    std::vector<Score> rungs;
    std::optional<Score> limit, own;
  };

  /// False if there was nothing left to measure, or the learner has moved on.
  bool measure_next(const std::function<Entry()>& own);
  Bars bars() const;

  Stage& stage_;
  Contest& contest_;
  Scores& scores_;
  std::vector<SourceFile> sources_;
  Choice source_;
  Button again_;
};

}  // namespace clsandbox
