#pragma once

#include <optional>

#include "session/live_lesson.hpp"
#include "ui/figures/figures.hpp"
#include "ui/figures/picture_texture.hpp"

namespace clsandbox {

/// An Image with its zoom and pan, which last from one scene to the next.
class ImageView {
 public:
  static HeightRange height(const Theme& theme, const Image& image, float width);

  /// `lesson`, if there is one, hears of the viewport, and of strokes where `drawable`.
  void draw(const Painter& paint, const Image& image, const Rect& area, LiveLesson* lesson,
            bool drawable);
  /// The size and the zoom, to stand beside the title.
  std::string remark() const;

 private:
  struct Point {
    double x = 0, y = 0;
  };

  void take_input(const Painter& paint, const Image& image, LiveLesson* lesson, bool drawable);
  void place();
  void draw_pixel_values(const Painter& paint, const Image& image) const;
  void draw_probe(const Painter& paint, const Image& image) const;
  Point in_whole(ImVec2 screen) const;

  PictureTexture texture_;
  Rect area_;
  Point whole_, centre_;  ///< The whole's size, and its point that lies in the middle of the area.
  double zoom_ = 1;       ///< 1 fits the whole into the area.
  double scale_ = 1;      ///< The window's units for each of the whole's.
  Point origin_;          ///< Where the whole's top left corner lies in the window.

  std::optional<Point> pen_;
};

}  // namespace clsandbox
