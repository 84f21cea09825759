#pragma once

// Questions about the code that this process has already loaded.

#include <cstdint>
#include <vector>

#include "clsandbox/files.hpp"

namespace clsandbox {

/// A function of a shared library, or null. It never loads the library.
void* find_loaded_function(const fs::path& library, const char* name);

/// The calls under way on this thread that the executable itself made, innermost first, as
/// addresses in its file. Empty on a system that cannot tell.
std::vector<std::uint64_t> callers_in_executable();

}  // namespace clsandbox
