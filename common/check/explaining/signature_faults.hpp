#pragma once

// Where the kernels of a built program do not take what the host passes.

#include <optional>

#include "check/finding.hpp"
#include "clsandbox/case.hpp"
#include "clsandbox/snapshot.hpp"
#include "source/signature.hpp"

namespace clsandbox {

/// A contract that is derived from the kernels is first replaced by what it comes to.
std::vector<Finding> check_signatures(Contract& contract, const std::vector<Signature>& kernels,
                                      const Snapshot& source);

/// For kernels that have passed that: a fixed size of group, or a structure, that does not fit.
std::optional<Finding> check_launches(const Case& job, const std::vector<Signature>& kernels,
                                      const Snapshot& source);

}  // namespace clsandbox
