#pragma once

// An exercise that needs no recompiling. A lecturer's folder holds README.md, starter.cl,
// reference.cl and cases.txt. Its hand-out holds README.md, NAME.cl and handout.json, which has the
// public cases with the reference's results in place of the reference.

#include "clsandbox/course.hpp"
#include "course/coursework_lesson.hpp"

namespace clsandbox {

/// Whether a word on the command line names a lecturer's folder or a hand-out, rather than a step.
bool names_coursework(const Course& course, const std::string& word);

/// A lesson of one exercise. `path` is the hand-out or its handout.json. Throws BadInput.
Lesson open_handout(const fs::path& path);

/// The exercise to grade by: with the secret cases if `path` is the lecturer's folder.
Step coursework_exercise(const fs::path& path);

struct Packed {
  std::string name;
  fs::path folder;
  std::size_t cases = 0, secret_cases = 0;
};

/// Proves that the reference passes and that the starter builds but does not pass, then writes the
/// hand-out to `destination` or, if that is empty, to NAME-handout in the working folder.
Packed pack_coursework(const Course& course, const fs::path& folder, const fs::path& destination);

}  // namespace clsandbox
