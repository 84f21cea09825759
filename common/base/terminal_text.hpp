#pragma once

#include <fmt/core.h>

#include <algorithm>

#include "clsandbox/text.hpp"

namespace clsandbox {

/// Breaks at spaces, so that a terminal does not break inside a word.
inline std::string wrapped(std::string_view text, std::string_view indent) {
  constexpr std::size_t width = 92;
  std::string result;
  for (std::string_view line : split_lines(text)) {
    const std::string_view own_indent = line.substr(0, line.find_first_not_of(' '));
    line.remove_prefix(own_indent.size());
    while (line.size() > width) {
      const std::size_t space = line.rfind(' ', width);
      if (space == std::string_view::npos || space == 0)
        break;
      result += fmt::format("{}{}{}\n", indent, own_indent, line.substr(0, space));
      line.remove_prefix(space + 1);
    }
    result += fmt::format("{}{}{}\n", indent, own_indent, line);
  }
  return result;
}

inline std::string indented(std::string_view text, std::string_view indent) {
  std::string result;
  for (const std::string_view line : split_lines(text))
    result += fmt::format("{}{}\n", indent, line);
  return result;
}

using TextRows = std::vector<std::vector<std::string>>;

/// A table, with its columns lined up.
inline std::string aligned(const TextRows& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows)
    for (std::size_t i = 0; i < row.size(); ++i)
      text += i + 1 < row.size()
                  ? fmt::format("  {:{}}", row[i], std::max<std::size_t>(widths[i], 1))
                  : fmt::format("  {}\n", row[i]);
  return text;
}

/// Messages quote the learner's file and printf, whose control codes must not steer a terminal.
inline std::string printable(std::string text) {
  std::replace_if(
      text.begin(), text.end(),
      [](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t') || c == 0x7F; }, '?');
  return text;
}

}  // namespace clsandbox
