#pragma once

#include <imgui.h>

#include <string_view>

#include "ui/widgets/system_fonts.hpp"

namespace clsandbox {

/// The letters that the window's texts need, and the fonts that have them.
class Glyphs {
 public:
  Glyphs();

  /// Hears of a text that is being drawn.
  void note(std::string_view text);
  /// Whether a text has needed a letter that the fonts were loaded without.
  bool are_stale() const;

  /// Empties ImGui's atlas.
  void clear_fonts();
  /// Adds "regular", "bold", "italic" or "code". Throws BadInput.
  ImFont* add_font(std::string_view role, float pixels);

 private:
  void find_system_fonts();

  ImFontGlyphRangesBuilder needed_, loaded_;
  ImVector<ImWchar> ranges_;
  SystemFonts system_fonts_;
};

}  // namespace clsandbox
