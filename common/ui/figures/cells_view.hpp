#pragma once

#include "ui/figures/figures.hpp"

namespace clsandbox {

/// Draws an array as labelled cells while they fit, and else as a plot or a heat map.
class CellsView {
 public:
  /// Looks through the values once. `cells` must outlive this.
  explicit CellsView(const Cells& cells);

  /// Gives both the same cell width if they are lists of one length, so that they line up.
  void align_with(CellsView& other);
  /// Which cells are wrong, to stand beside the title; empty if none is.
  std::string complaint() const;
  HeightRange height(const Theme& theme, float width) const;
  void draw(const Painter& paint, Rect area) const;

 private:
  struct Grid {
    bool labelled = false;
    const Font* font = nullptr;
    std::size_t columns = 1, rows = 1;
    float across = 0, down = 0;  ///< From one cell to the next.
    float margin = 0;            ///< For the numbers of a matrix's rows.
    float index_height = 0;      ///< For the numbers above the cells.
  };

  Grid grid(const Theme& theme, float width) const;
  bool is_wrong(std::size_t i) const;
  Tone tone(std::size_t i) const;
  std::string label(std::size_t i) const;
  std::string description(std::size_t i) const;
  float level(double value) const;
  void draw_labelled(const Painter& paint, const Rect& area, const Grid& grid) const;
  void draw_cell(const Painter& paint, const Font& font, Rect box, std::size_t i) const;
  void draw_plot(const Painter& paint, Rect area) const;
  void draw_heat_map(const Painter& paint, Rect area) const;

  const Cells* cells_;
  std::vector<std::size_t> wrong_;
  double low_ = 0, high_ = 0;
  std::size_t letters_ = 2;  ///< In the longest label.
};

}  // namespace clsandbox
