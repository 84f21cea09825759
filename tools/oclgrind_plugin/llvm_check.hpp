#pragma once

#include <string>

namespace clsandbox {

/// Tries what simulator.hpp declares by hand on the LLVM that is loaded. Returns what does not fit,
/// or nothing. A function that is missing altogether already keeps the plugin from loading.
std::string llvm_mismatch();

}  // namespace clsandbox
