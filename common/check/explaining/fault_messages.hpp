#pragma once

#include "check/finding.hpp"
#include "clsandbox/snapshot.hpp"
#include "simulator/observation.hpp"

namespace clsandbox {

/// "work-item 3", or "work-item (3, 1)" in a 2-D launch.
std::string item_name(const Shape& shape, std::uint32_t item);

/// "scratch[35]", "tile[2][3]", "total" or "pixel (3, 1) of in".
std::string cell_name(const Array& array, std::int64_t cell);

/// A fault in a learner's words. `launch` is the one in which it happened.
Finding explain_fault(const Fault& fault, const Launch& launch, const Shape& shape,
                      const Snapshot& source);

/// The finding for a case that did more than its budget allows.
std::optional<Finding> check_budget(const Budget& budget, const Observation& seen,
                                    const Snapshot& source);

}  // namespace clsandbox
