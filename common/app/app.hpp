#pragma once

#include <functional>

#include "clsandbox/flags.hpp"
#include "os/command_line.hpp"
#include "session/lesson_plan.hpp"

namespace clsandbox {

/// A program with a lesson's window. run_lesson() makes one for each lesson of the course.
struct App {
  std::string name;
  std::string description;
  ExtraFlags extra_flags = ExtraFlags::none;
  /// Adds the program's own arguments. May be empty.
  std::function<void(CommandLine&)> add_flags;
  /// Called once the flags are parsed, which it may change. Throws BadInput.
  std::function<LessonPlan(Flags&)> make_plan;
  /// The lessons that the window can go to.
  Course course = whole_course();
};

/// All of main(). Returns the exit status.
int run_app(int argc, char** argv, const App& app);

}  // namespace clsandbox
