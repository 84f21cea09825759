#pragma once

// Reads the logs of PoCL, Oclgrind, rusticl, NVIDIA's driver, GCC and clang.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clsandbox {

struct Diagnostic {
  std::string severity;  ///< "error", "warning" or "note".
  int line = 0, column = 0;
  std::string text;
};

/// Nothing for a row of a log that is no diagnostic with a place.
std::optional<Diagnostic> parse_row(std::string_view row);
std::vector<Diagnostic> parse_log(std::string_view log);

/// True also for a warning that other drivers make an error.
bool has_errors(std::string_view log);

}  // namespace clsandbox
