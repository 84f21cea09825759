#pragma once

#include <imgui.h>

#include <cmath>
#include <memory>
#include <string_view>

#include "clsandbox/views.hpp"
#include "ui/widgets/glyphs.hpp"

namespace clsandbox {

using Colour = ImU32;

constexpr Colour rgb(unsigned hex) {
  return IM_COL32(hex >> 16U, (hex >> 8U) & 255U, hex & 255U, 255U);
}

/// Dark on light, which survives a projector in a lit room. Right and wrong are blue and orange,
/// and each comes with a sign or a word as well.
namespace colour {
inline constexpr Colour paper = rgb(0xffffff), panel = rgb(0xf5f6f8), well = rgb(0xe9ecf1);
inline constexpr Colour rule = rgb(0xd5dae2), ink = rgb(0x1c2430), soft = rgb(0x566174);
inline constexpr Colour faint = rgb(0x828c9c);
inline constexpr Colour good = rgb(0x0b66b2), bad = rgb(0xc24a00), accent = rgb(0x7147bd);
inline constexpr Colour lit = rgb(0xfff2c2), selection = rgb(0xc5ddf7);
inline constexpr Colour bar = rgb(0x1f2937), bar_raised = rgb(0x364256), bar_ink = rgb(0xeef1f6);
inline constexpr Colour bar_soft = rgb(0xa3adbd);
}  // namespace colour

/// `amount` of the way from one colour to another.
Colour mix(Colour from, Colour to, float amount);
/// For text and lines.
Colour ink_of(Tone tone);
/// For the area behind that text.
Colour wash_of(Tone tone);
/// The colour of series, group or kind number `index`. Neighbours differ for colour-blind eyes.
Colour series_colour(std::size_t index);
/// From dark blue at 0 to yellow at 1.
Colour heat_colour(float level);
/// Ink or paper, whichever reads better on `background`.
Colour readable_on(Colour background);

struct Font {
  ImFont* face = nullptr;
  float size = 0;  ///< The height of a line.
  Glyphs* glyphs = nullptr;

  float width(std::string_view text) const;
  /// Of the text, when it is wrapped to `wrap_width`.
  float height(std::string_view text, float wrap_width) const;
};

struct Theme {
  float scale = 1;
  std::shared_ptr<Glyphs> glyphs;
  Font body, bold, italic, heading, caption;
  Font code, small_code, tiny_code;

  /// A length that was designed for 1280×720, in whole pixels.
  float px(float length) const { return std::round(length * scale); }
};

/// Loads the fonts at this size and styles ImGui's widgets; call it between frames. `density` is
/// the screen's pixels for each of the window's units, and `glyphs` those of the theme before.
Theme load_theme(float scale, float density, std::shared_ptr<Glyphs> glyphs = {});

}  // namespace clsandbox
