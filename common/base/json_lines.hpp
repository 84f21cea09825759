#pragma once

#include <cstdio>
#include <nlohmann/json_fwd.hpp>
#include <string>

namespace clsandbox {

using Json = nlohmann::ordered_json;

/// JSON on one line. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& value);

/// Writes one object and a newline, and flushes.
void print_json_line(const Json& object, std::FILE* stream = stdout);

}  // namespace clsandbox
