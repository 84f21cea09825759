#pragma once

// Asks a device's own compiler what a program's kernels take. No kernel of the program is run.

#include "clsandbox/opencl.hpp"
#include "source/signature.hpp"

namespace clsandbox {

/// The kernels of `program`, which build_program() made of `source` and `options`.
///
/// A driver tells a type after macros, but a typedef or a structure only by name. For those, a
/// small kernel of ours is built behind the source, and tells what they stand for. That takes time,
/// so if `only` names any kernels it is done for those alone.
std::vector<Signature> kernels_of(const cl::Program& program, const Snapshot& source,
                                  const std::string& options = {},
                                  const std::vector<std::string>& only = {});

}  // namespace clsandbox
