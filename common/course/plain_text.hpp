#pragma once

#include <string>
#include <string_view>

namespace clsandbox {

/// Markdown for a terminal: wrapped paragraphs, indented listings, aligned tables, and code between
/// single quotes. It ends with a line end, unless it is empty.
std::string plain_text(std::string_view markdown);

}  // namespace clsandbox
