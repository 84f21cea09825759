#pragma once

// The header for a lesson's main.cpp and its step functions. docs/adding-a-lesson.md shows it in
// use.

#include <fmt/core.h>

#include "clsandbox/binding.hpp"
#include "clsandbox/controls.hpp"
#include "clsandbox/course.hpp"
#include "clsandbox/errors.hpp"
#include "clsandbox/failure.hpp"
#include "clsandbox/stage.hpp"

namespace clsandbox {

/// All of a lesson's main(): flags, supervisor, window and steps. Returns the exit status.
/// This form is for a lesson in the course's own lessons/ folder.
int run_lesson(int argc, char** argv, const std::string& lesson, std::vector<Binding> bindings,
               ExtraFlags extra_flags = ExtraFlags::none);

/// The same for a lesson of your own. Its folder holds README.md, STEP.cl and solutions/STEP.cl,
/// and gets a workspace/ of its own.
int run_own_lesson(int argc, char** argv, const Lesson& lesson, std::vector<Binding> bindings,
                   ExtraFlags extra_flags = ExtraFlags::none);

}  // namespace clsandbox
