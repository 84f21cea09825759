#pragma once

#include "check/host/program.hpp"

namespace clsandbox {

/// One run of a host program, and what came of it.
struct HostEvidence {
  const HostProgram& program;
  const HostRun& run;
  const HostSetup& setup;
  const HostOutcome& outcome;

  /// The line of the C file that made a call; 0 if it is not known.
  int line_of(const Callers& callers) const;
  /// The call that made an object such as "buffer 2", or null.
  const HostCall* creation_of(const std::string& object) const;
};

/// What is wrong with a run, root cause first. It may run the program again, to test a suspicion.
/// Without the layer, the calls are not judged.
std::vector<Finding> judge_host_run(const HostEvidence& evidence, const HostTask& task,
                                    bool has_layer);

/// Whether the calls break a rule of OpenCL, whichever driver answers them.
bool breaks_a_rule(const Trace& trace);

/// What a call was given for one of its parameters, as the layer spells it; empty if nothing.
std::string argument_of(const HostCall& call, std::string_view parameter);

}  // namespace clsandbox
