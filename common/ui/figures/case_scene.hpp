#pragma once

#include "check/finding.hpp"
#include "clsandbox/views.hpp"

namespace clsandbox {

/// The case that a verdict shows: its inputs, then its outputs with got and expected.
Scene scene_of_case(const Verdict& verdict);

}  // namespace clsandbox
