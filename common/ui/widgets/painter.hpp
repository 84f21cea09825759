#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "ui/widgets/theme.hpp"

namespace clsandbox {

/// In the window's coordinates.
struct Rect {
  float x = 0, y = 0, w = 0, h = 0;

  float right() const { return x + w; }
  float bottom() const { return y + h; }
  ImVec2 min() const { return {x, y}; }
  ImVec2 max() const { return {x + w, y + h}; }
  ImVec2 centre() const { return {x + w / 2, y + h / 2}; }
  bool contains(ImVec2 p) const { return p.x >= x && p.x < x + w && p.y >= y && p.y < y + h; }
  Rect inset(float dx, float dy) const {
    return {x + dx, y + dy, std::max(w - 2 * dx, 0.0F), std::max(h - 2 * dy, 0.0F)};
  }
  /// These take a strip off this rectangle, and return the strip.
  Rect cut_top(float size);
  Rect cut_bottom(float size);
  Rect cut_left(float size);
  Rect cut_right(float size);
};

enum class Align { left, centre, right };

enum class ButtonLook { plain, primary, chosen, flat, on_bar };

/// Draws into ImGui's current window, at places that the caller has laid out.
class Painter {
 public:
  explicit Painter(const Theme& theme) : theme(theme) {}

  const Theme& theme;
  float px(float length) const { return theme.px(length); }

  void fill(const Rect& area, Colour colour, float rounding = 0) const;
  /// For large areas: it clears them, which on software GL is many times cheaper than blending.
  void clear(const Rect& area, Colour colour) const;
  void outline(const Rect& area, Colour colour, float rounding = 0, float thickness = 1) const;
  void line(ImVec2 from, ImVec2 to, Colour colour, float thickness = 1) const;
  void dashes(ImVec2 from, ImVec2 to, Colour colour, float thickness = 1) const;
  void arrow(ImVec2 from, ImVec2 to, Colour colour, float thickness = 1) const;
  void disc(ImVec2 centre, float radius, Colour colour) const;

  void text(const Font& font, ImVec2 corner, Colour colour, std::string_view text,
            float wrap_width = 0) const;
  /// One line, centred in the area's height, and cut short with "…" if it is too wide.
  void label(const Font& font, const Rect& area, Colour colour, std::string_view text,
             Align align = Align::left) const;

  /// Whether the mouse is over the area, with nothing in between.
  bool hovered(const Rect& area) const;
  /// Makes the area an ImGui item, and says whether it was clicked.
  bool clicked(const Rect& area, std::string_view id) const;
  void tooltip(std::string_view text) const;

  float button_width(std::string_view text, std::string_view key = {}) const;
  /// `key` is the name of the key that does the same.
  bool button(const Rect& area, std::string_view text, std::string_view key = {},
              ButtonLook look = ButtonLook::plain) const;
  /// These take the button's room, and a gap, off one end of `row`.
  bool button_left(Rect& row, std::string_view text, std::string_view key = {},
                   ButtonLook look = ButtonLook::plain) const;
  bool button_right(Rect& row, std::string_view text, std::string_view key = {},
                    ButtonLook look = ButtonLook::plain) const;
  /// A word on a tinted pill, taken off the right end of `row`.
  void chip_right(Rect& row, std::string_view text, Tone tone) const;
};

/// While it lives, drawing goes to a part of the current window that clips and scrolls.
class ScrollArea {
 public:
  /// Content that is higher than the area gets a scroll bar, inside the area's right edge.
  ScrollArea(std::string_view id, const Rect& area, float content_height);
  ~ScrollArea();
  ScrollArea(const ScrollArea&) = delete;
  ScrollArea& operator=(const ScrollArea&) = delete;

  /// Where the whole content lies now.
  Rect content() const { return content_; }
  float offset() const { return area_.y - content_.y; }
  bool shows(float top, float height) const {
    return top + height > area_.y && top < area_.bottom();
  }
  /// It takes effect in the next frame.
  void scroll_to(float offset) const;

 private:
  Rect area_, content_;
};

/// The part of the framebuffer that lies under an area, with y upwards as GL counts it.
struct GlBox {
  int x0 = 0, y0 = 0, x1 = 0, y1 = 0;
};
GlBox gl_box(const Rect& area);

/// Limits GL's drawing to the clipping rectangle of an ImGui callback.
void scissor_to(const ImDrawCmd& command);

/// Where the line from a box's centre to `point` leaves the box.
ImVec2 edge_towards(const Rect& box, ImVec2 point);

}  // namespace clsandbox
