#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace clsandbox {

enum class Syntax : std::uint8_t { plain, comment, keyword, type, call, number, text, directive };

/// What each byte of C, C++ or OpenCL C source is part of.
std::vector<Syntax> highlight(std::string_view source);

}  // namespace clsandbox
