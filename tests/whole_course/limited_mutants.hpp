#pragma once

#include "whole_course/mutants.hpp"
#include "whole_course/stated_ranges.hpp"

namespace clsandbox::test {

/// Kernels that are right for only part of a step's stated ranges: with a narrower or a signed
/// type, an int for a float, a constant or a cap for a parameter, a fixed size for an array or a
/// loop, or a value that is taken for a sentinel. `cases` are the step's.
std::vector<Mutant> limited_mutants_of(const std::string& source, const Step& step,
                                       const std::vector<Case>& cases);

}  // namespace clsandbox::test
