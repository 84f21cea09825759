#pragma once

#include <optional>

#include "simulator.hpp"
#include "simulator/observation.hpp"

namespace clsandbox {

/// What a worker knows from its case, found out from a launch that is about to begin.
struct LaunchArguments {
  std::string source;
  std::vector<Array> arrays;
  std::vector<std::size_t> addresses;  ///< One for each array; 0 outside global memory.
  std::vector<BoundParameter> parameters;
};

/// Nothing for a launch that no case could make, and that the observer cannot follow: one with an
/// offset, uneven groups, a sub-buffer or an unusual image.
std::optional<LaunchArguments> arguments_of(const oclgrind::KernelInvocation& invocation);

}  // namespace clsandbox
