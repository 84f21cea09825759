#pragma once

// Each kind of view says how high it would like to be, and draws itself below its title.

#include <limits>

#include "ui/widgets/painter.hpp"

namespace clsandbox {

struct HeightRange {
  static constexpr float any = std::numeric_limits<float>::max();
  float least = 0, most = any;
};

HeightRange height_of(const Theme& theme, const Plot& plot, float width);
HeightRange height_of(const Theme& theme, const Bars& bars, float width);
HeightRange height_of(const Theme& theme, const Timeline& timeline, float width);
HeightRange height_of(const Theme& theme, const Levels& levels, float width);
HeightRange height_of(const Theme& theme, const Table& table, float width);
HeightRange height_of(const Theme& theme, const Note& note, float width);
HeightRange height_of(const Theme& theme, const Diagram& diagram, float width);

void draw_figure(const Painter& paint, const Plot& plot, Rect area);
void draw_figure(const Painter& paint, const Bars& bars, Rect area);
void draw_figure(const Painter& paint, const Timeline& timeline, Rect area);
void draw_figure(const Painter& paint, const Levels& levels, Rect area);
void draw_figure(const Painter& paint, const Table& table, Rect area);
void draw_figure(const Painter& paint, const Note& note, Rect area);
void draw_figure(const Painter& paint, const Diagram& diagram, Rect area);

}  // namespace clsandbox
