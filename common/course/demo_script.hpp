#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "clsandbox/course.hpp"

namespace clsandbox {

inline constexpr std::size_t max_demo_bytes = 256U << 10U;

/// One stop of a demo. It holds all that earlier slides have left in force, so slides can be shown
/// in any order.
struct Slide {
  struct Setting {
    std::string name, value;
    int line = 0;
  };
  int line = 0;          ///< Where it begins in the script.
  std::size_t step = 0;  ///< An index into the lesson's steps.
  fs::path kernel;       ///< Empty if the step has none.
  std::vector<Setting> settings;
  std::vector<Setting> presses;  ///< Buttons; unlike the rest, these hold for this slide alone.
  std::string left = "code";     ///< Or "text", or "wide" for neither.
  std::string right = "result";  ///< A tab's name.
  std::string caption;
};

struct DemoScript {
  fs::path file;
  std::string lesson;
  std::vector<Slide> slides;  ///< At least one.
};

/// docs/presenting.md gives the format. Kernels are looked for beside `file`. Throws BadInput,
/// naming the line.
DemoScript parse_demo_script(std::string_view text, const fs::path& file, const Course& course);
DemoScript read_demo_script(const fs::path& file, const Course& course);

}  // namespace clsandbox
