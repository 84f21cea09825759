#pragma once

// Names that learners bring from CUDA, C, C++, shaders and host code, and that OpenCL C 1.2 lacks.

#include <string>
#include <string_view>

namespace clsandbox {

bool is_cuda_name(std::string_view name);

/// What to write for a name that the compiler does not know, or nothing. `code` is its line.
std::string advice_on_foreign_name(std::string_view name, std::string_view code);

/// Whether `code` has `name` as a whole word, followed by a parenthesis.
bool calls(std::string_view code, std::string_view name);

}  // namespace clsandbox
