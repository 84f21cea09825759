#pragma once

#include <string>
#include <vector>

#include "clsandbox/course.hpp"
#include "os/environment.hpp"

namespace clsandbox::test {

struct KernelStep {
  Step step;
  fs::path shipped, solution;
  IncludeRules includes;
};

/// The course's steps that have a kernel. CLSANDBOX_ONLY narrows them to one lesson or step.
inline std::vector<KernelStep> chosen_steps() {
  const Course course = whole_course();
  const std::string only = environment("CLSANDBOX_ONLY").value_or("");
  const Lesson* chosen = only.empty() || course.find_step(only) ? nullptr : &course.lesson(only);
  std::vector<KernelStep> steps;
  for (const Lesson& lesson : course.lessons())
    for (const Step& step : lesson.steps)
      if (step.host == nullptr && step.has_file() &&
          (only.empty() || &lesson == chosen || step.name == only))
        steps.push_back({step,
                         lesson.shipped_file(step),
                         lesson.solution_file(step),
                         {{lesson.kernel_folder()}}});
  return steps;
}

}  // namespace clsandbox::test
