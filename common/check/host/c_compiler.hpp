#pragma once

// How to build a learner's C program with the compiler that this machine has.

#include <string>
#include <string_view>
#include <vector>

#include "clsandbox/files.hpp"

namespace clsandbox {

/// The name of the first that is on PATH. Throws BadInput, saying how to get one.
std::string find_c_compiler();

struct CBuild {
  fs::path source, executable;
  bool uses_gl = false, sanitized = false;
};

std::vector<std::string> c_compiler_words(const std::string& compiler, const CBuild& build);

/// Throws BadInput if a failed build's log tells of what the system lacks, which is no fault of the
/// program.
void require_development_files(std::string_view log);

}  // namespace clsandbox
