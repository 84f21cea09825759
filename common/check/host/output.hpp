#pragma once

// What a host program printed, against what its run expects.

#include "check/host/program.hpp"

namespace clsandbox {

std::vector<double> printed_numbers(const HostOutcome& outcome);
CaseArray host_output_array(const HostRun& run, const HostOutcome& outcome);

/// Its place in the output; the expected length if all is right.
std::size_t first_wrong_number(const HostRun& run, const HostOutcome& outcome);
bool prints_the_answer(const HostRun& run, const HostOutcome& outcome);

/// A finding without a file, if anything but the answer was printed.
std::optional<Finding> output_fault(const HostRun& run, const HostOutcome& outcome);

}  // namespace clsandbox
