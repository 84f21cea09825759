#pragma once

// Faults in a host program's kernel, in the words of the kernel exercises and at the C file's
// lines.

#include "check/host/findings.hpp"

namespace clsandbox {

/// The log of the first kernel that did not build; empty if all did.
std::string failed_build_log(const Trace& trace);

std::vector<Finding> kernel_build_errors(const SourceFile& c_file, std::string_view log);

/// It adds what the host's calls have to do with the fault.
Finding kernel_fault(const HostEvidence& evidence, const FaultyLaunch& launch, const Fault& fault);

}  // namespace clsandbox
