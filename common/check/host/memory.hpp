#pragma once

#include "check/host/findings.hpp"

namespace clsandbox {

/// Runs the program again under AddressSanitizer. An overrun of the host's own memory otherwise
/// shows much later, in some innocent free or release.
std::optional<Finding> host_memory_fault(const HostEvidence& evidence);

}  // namespace clsandbox
