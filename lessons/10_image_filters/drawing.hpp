#pragma once

// How the steps' results are shown. Nothing here is needed to use OpenCL.

#include <clsandbox/lesson.hpp>

namespace lesson {

using namespace clsandbox;

inline void show_texels(Stage& s, const std::vector<float>& reds, const std::vector<float>& got) {
  s.show(Cells{"in: each texel's red", numbers(reds), 4});
  s.beside(Cells{.title = "out", .values = numbers(got), .columns = 4, .expected = numbers(reds)});
  std::string line;
  for (const float value : got)
    line += fmt::format("{}{:g}", line.empty() ? "" : " ", value);
  s.report("out", line);
}

inline void show_magnified(Stage& s, const Picture& tiny,
                           const std::shared_ptr<const Picture>& result, int zoom) {
  Plot::Series read{"what the kernel wrote"};
  Plot::Series stored{.name = "the four texels", .style = Plot::Style::points};
  for (int x = 0; x < result->width; ++x) {
    read.x.push_back((x + 0.5) / zoom);
    read.y.push_back(result->rgba[4 * x] / 255.0);
  }
  for (int x = 0; x < tiny.width; ++x) {
    stored.x.push_back(x + 0.5);
    stored.y.push_back(tiny.rgba[4 * x] / 255.0);
  }
  s.show(Image{"An image of 4 by 2 texels, magnified", result});
  s.show(Plot{"Red along the top row", {read, stored}, "x coordinate", "red"});
}

inline void show_passes(Stage& s, const std::shared_ptr<const Picture>& between,
                        const std::shared_ptr<const Picture>& result, int radius) {
  const double side = 2 * radius + 1;
  s.show(Image{"After the rows", between});
  s.show(Image{"After the columns too", result});
  s.show(Bars{"Reads that each pixel needs",
              "",
              {{"one square", side * side}, {"two lines", 2 * side, Tone::good}}});
}

inline Cells tile_with_halo() {
  Cells tile{.title = "tile of a 4 by 2 group, with its halo", .columns = 8};
  for (int i = 0; i < 8 * 6; ++i) {
    const bool own = i % 8 >= 2 && i % 8 < 6 && i / 8 >= 2 && i / 8 < 4;
    tile.values.push_back(i);
    tile.tones.push_back(own ? Tone::accent : Tone::muted);
  }
  return tile;
}

}  // namespace lesson
