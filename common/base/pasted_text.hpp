#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include "clsandbox/text.hpp"

namespace clsandbox {

/// What slides, word processors and web pages put in place of ASCII.
struct PastedCharacter {
  std::string_view bytes, description;
};

inline constexpr PastedCharacter pasted_blanks[] = {
    {"\u00A0", "a no-break space (U+00A0), which looks like a space"},
    {"\u202F", "a narrow no-break space (U+202F), which looks like a space"},
    {"\u2002", "an en space (U+2002), which looks like a space"},
    {"\u2003", "an em space (U+2003), which looks like spaces"},
    {"\u2009", "a thin space (U+2009), which looks like a space"},
    {"\u3000", "a wide space (U+3000), which looks like spaces"},
    {"\u200B", "an invisible zero-width space (U+200B)"},
    {"\u200E", "an invisible left-to-right mark (U+200E)"},
    {"\u2060", "an invisible word joiner (U+2060)"},
    {"\uFEFF", "an invisible byte order mark (U+FEFF)"},
    {"\u00AD", "an invisible soft hyphen (U+00AD)"},
};

inline constexpr PastedCharacter pasted_signs[] = {
    {"\u201C", "a curly quote (U+201C) in place of \""},
    {"\u201D", "a curly quote (U+201D) in place of \""},
    {"\u2018", "a curly quote (U+2018) in place of '"},
    {"\u2019", "a curly quote (U+2019) in place of '"},
    {"\u2013", "an en dash (U+2013) in place of a minus sign"},
    {"\u2014", "an em dash (U+2014) in place of a minus sign"},
    {"\u2212", "a typeset minus (U+2212) in place of -"},
    {"\u00D7", "a multiplication sign (U+00D7) in place of *"},
    {"\u2217", "a typeset star (U+2217) in place of *"},
    {"\u2026", "an ellipsis (U+2026) in place of three dots"},
    {"\u2264", "a typeset sign (U+2264) in place of <="},
    {"\u2265", "a typeset sign (U+2265) in place of >="},
    {"\u2260", "a typeset sign (U+2260) in place of !="},
    {"\uFF1B", "a wide semicolon (U+FF1B) in place of ;"},
    {"\uFF1D", "a wide equals sign (U+FF1D) in place of ="},
    {"\uFB01", "the ligature U+FB01 in place of the letters fi"},
    {"\uFB02", "the ligature U+FB02 in place of the letters fl"},
};

inline constexpr std::string_view pasted_cure =
    "It comes with text that is pasted from slides or the web: type that part again.";

/// "column 4 holds a no-break space ..." and its cure, or nothing if the line has none of these.
inline std::string pasted_advice(std::string_view line, std::span<const PastedCharacter> among) {
  for (const auto& [bytes, description] : among)
    if (const std::size_t at = line.find(bytes); at != std::string_view::npos) {
      const auto column =
          std::count_if(line.begin(), line.begin() + at, [](char c) { return (c & 0xC0) != 0x80; });
      return fmt::format("column {} holds {}. {}", column + 1, description, pasted_cure);
    }
  return {};
}

}  // namespace clsandbox
