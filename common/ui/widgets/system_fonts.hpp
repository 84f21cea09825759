#pragma once

#include <map>
#include <string>

namespace clsandbox {

/// The bytes of fonts, by a name of the system's and the font's place in those bytes.
using SystemFonts = std::map<std::pair<std::string, int>, std::string>;

/// Adds the system's best font for a letter, unless it is there already.
void add_font_with(char32_t letter, SystemFonts& fonts);

}  // namespace clsandbox
