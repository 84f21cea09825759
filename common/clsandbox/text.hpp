#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clsandbox {

/// The lines of a text, without their LF, CRLF or CR ends.
std::vector<std::string_view> split_lines(std::string_view text);

std::string_view trimmed(std::string_view text);

/// Only ASCII letters change.
std::string lower_case(std::string_view text);

/// Names a character that pasting from slides has put in place of ASCII, with its column and its
/// cure. Empty if the line has none.
std::string pasted_advice(std::string_view line);

/// Sixteen hexadecimal digits that depend on the bytes alone, on every machine.
std::string content_hash(std::string_view bytes);

}  // namespace clsandbox
