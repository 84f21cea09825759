#pragma once

#include <map>
#include <string>

#include "clsandbox/files.hpp"

namespace clsandbox {

/// In rising order: a step's mark is the best that it has had.
enum class Mark { unseen, seen, provisional, passed };

struct StepProgress {
  Mark mark = Mark::unseen;
  int hints = 0;  ///< How many have been shown.
};

struct Progress {
  std::string last_step;
  std::map<std::string, StepProgress> steps;

  StepProgress of(const std::string& step) const;
};

}  // namespace clsandbox
