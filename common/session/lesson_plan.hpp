#pragma once

#include "clsandbox/binding.hpp"
#include "clsandbox/course.hpp"

namespace clsandbox {

/// What a window is to show: a lesson of the course or a user's own, coursework, or a lone kernel.
struct LessonPlan {
  Lesson lesson;
  LessonText text;
  std::vector<Binding> bindings;
  /// False leaves the learner's progress alone.
  bool keeps_progress = true;
};

}  // namespace clsandbox
