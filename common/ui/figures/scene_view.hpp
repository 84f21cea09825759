#pragma once

#include <map>
#include <memory>
#include <set>

#include "ui/figures/cells_view.hpp"
#include "ui/figures/image_view.hpp"
#include "ui/widgets/code_view.hpp"

namespace clsandbox {

struct RowWish {
  HeightRange range;
  float weight = 1;
};

/// Each row gets at least its least, even if that is more than `room` in all. The rest is shared by
/// weight, and no row gets more than its most.
std::vector<float> share_height(const std::vector<RowWish>& rows, float room);

/// Lays out a Scene's views in rows, and keeps their zoom and scrolling by title.
class SceneView {
 public:
  /// With a lesson, images report their viewports, and strokes if their titles are in `drawable`.
  void draw(const Painter& paint, const std::shared_ptr<const Scene>& scene, const Rect& area,
            LiveLesson* lesson = nullptr, const std::set<std::string>& drawable = {});
  /// What the scene needs so as not to scroll, with the most that its rows can use.
  HeightRange height(const Painter& paint, const std::shared_ptr<const Scene>& scene, float width);

 private:
  struct ListingView {
    CodeView code;
    std::pair<int, int> lit;
  };

  void prepare(const std::shared_ptr<const Scene>& scene);
  HeightRange height(const Theme& theme, std::size_t item, float width) const;
  std::vector<RowWish> row_wishes(const Painter& paint, float width) const;
  void draw_item(const Painter& paint, std::size_t item, Rect area, LiveLesson* lesson,
                 const std::set<std::string>& drawable);

  std::shared_ptr<const Scene> scene_;
  std::map<std::size_t, CellsView> cells_;  ///< By the item's index.
  std::map<std::string, ImageView> images_;
  std::map<std::string, ListingView> listings_;
};

}  // namespace clsandbox
