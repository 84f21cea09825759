#include "ui/figures/scene_view.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace clsandbox {
namespace {

constexpr float row_gap = 10, side_margin = 14;

std::string title_of(const View& view) {
  return std::visit(
      [](const auto& what) -> std::string {
        if constexpr (requires { what.title; })
          return what.title;
        else
          return {};
      },
      view);
}

float title_height(const Theme& theme, const View& view) {
  return title_of(view).empty() ? 0 : theme.px(23);
}

/// Items that stand beside each other.
struct Row {
  std::size_t first = 0;
  std::vector<float> widths;
  bool has_image = false;
};

std::vector<Row> rows_of(const Scene& scene, float width, float gap) {
  std::vector<Row> rows;
  for (std::size_t i = 0; i < scene.items.size(); ++i) {
    if (rows.empty() || !scene.items[i].placement.beside)
      rows.push_back({i});
    rows.back().widths.push_back(
        std::max(static_cast<float>(scene.items[i].placement.weight), 0.01F));
    rows.back().has_image |= std::holds_alternative<Image>(scene.items[i].view);
  }
  for (Row& row : rows) {
    const float weights = std::accumulate(row.widths.begin(), row.widths.end(), 0.0F);
    const float room = width - gap * (row.widths.size() - 1);
    for (float& share : row.widths)
      share = std::floor(room * share / weights);
  }
  return rows;
}

}  // namespace

std::vector<float> share_height(const std::vector<RowWish>& rows, float room) {
  std::vector<float> heights(rows.size());
  const auto total_at = [&](float for_each_weight) {
    for (std::size_t r = 0; r < rows.size(); ++r)
      heights[r] =
          std::max(std::min(std::floor(rows[r].weight * for_each_weight), rows[r].range.most),
                   rows[r].range.least);
    return std::accumulate(heights.begin(), heights.end(), 0.0F);
  };
  float low = 0, high = 100 * std::max(room, 0.0F);
  for (int halving = 0; halving < 24; ++halving) {
    const float middle = (low + high) / 2;
    (total_at(middle) <= room ? low : high) = middle;
  }
  total_at(low);
  return heights;
}

void SceneView::prepare(const std::shared_ptr<const Scene>& scene) {
  if (scene == scene_)
    return;
  scene_ = scene;
  cells_.clear();
  std::set<std::string> titles;
  for (std::size_t i = 0; i < scene->items.size(); ++i) {
    titles.insert(title_of(scene->items[i].view));
    if (const auto* cells = std::get_if<Cells>(&scene->items[i].view))
      cells_.emplace(i, *cells);
  }
  for (auto& one : cells_)
    for (auto& other : cells_)
      one.second.align_with(other.second);
  const auto is_gone = [&titles](const auto& kept) { return !titles.contains(kept.first); };
  std::erase_if(images_, is_gone);
  std::erase_if(listings_, is_gone);
}

HeightRange SceneView::height(const Theme& theme, std::size_t item, float width) const {
  const View& view = scene_->items[item].view;
  const HeightRange range = std::visit(
      [&](const auto& what) -> HeightRange {
        using Kind = std::decay_t<decltype(what)>;
        if constexpr (std::is_same_v<Kind, Cells>) {
          return cells_.at(item).height(theme, width);
        } else if constexpr (std::is_same_v<Kind, Image>) {
          return ImageView::height(theme, what, width);
        } else if constexpr (std::is_same_v<Kind, Listing>) {
          CodeRows code;
          code.set(what.text,
                   static_cast<int>((width - CodeView::width_for(theme, theme.small_code, 0)) /
                                    theme.small_code.width("0")));
          const float whole =
              code.rows().size() * CodeView::row_height(theme.small_code) + theme.px(8);
          return {std::min(whole, theme.px(104)), whole};
        } else {
          return height_of(theme, what, width);
        }
      },
      view);
  const float title = title_height(theme, view);
  return {range.least + title, range.most + title};
}

std::vector<RowWish> SceneView::row_wishes(const Painter& paint, float width) const {
  const float margin = paint.px(side_margin);
  const std::vector<Row> rows = rows_of(*scene_, width - 2 * margin, margin);
  std::vector<RowWish> wishes;
  wishes.reserve(rows.size());
  for (const Row& row : rows) {
    HeightRange range{0, 0};
    for (std::size_t k = 0; k < row.widths.size(); ++k) {
      const HeightRange own = height(paint.theme, row.first + k, row.widths[k]);
      range = {std::max(range.least, own.least), std::max(range.most, own.most)};
    }
    wishes.push_back({range, static_cast<float>(scene_->items[row.first].placement.height)});
  }
  return wishes;
}

HeightRange SceneView::height(const Painter& paint, const std::shared_ptr<const Scene>& scene,
                              float width) {
  prepare(scene);
  const float gap = paint.px(row_gap);
  HeightRange total{gap, gap};
  for (const RowWish& wish : row_wishes(paint, width))
    total = {total.least + wish.range.least + gap, total.most + wish.range.most + gap};
  return total;
}

void SceneView::draw(const Painter& paint, const std::shared_ptr<const Scene>& scene,
                     const Rect& area, LiveLesson* lesson, const std::set<std::string>& drawable) {
  prepare(scene);
  const float gap = paint.px(row_gap), margin = paint.px(side_margin);
  const std::vector<Row> rows = rows_of(*scene, area.w - 2 * margin, margin);
  const std::vector<RowWish> wishes = row_wishes(paint, area.w);
  const float gaps = gap * (rows.size() + 1);
  std::vector<float> heights = share_height(wishes, area.h - gaps);
  const float spare = area.h - gaps - std::accumulate(heights.begin(), heights.end(), 0.0F);
  // A lone picture takes what is left, since zooming can use it.
  const auto has_image = [](const Row& row) { return row.has_image; };
  const auto pictured = std::find_if(rows.begin(), rows.end(), has_image);
  if (spare > 0 && std::count_if(rows.begin(), rows.end(), has_image) == 1 &&
      pictured->widths.size() == 1)
    heights[pictured - rows.begin()] += std::floor(spare);

  const ScrollArea scroll("scene", area, spare < -1 ? area.h - spare : area.h - 1);
  float y = scroll.content().y + gap;
  for (std::size_t r = 0; r < rows.size(); ++r) {
    float x = area.x + margin;
    for (std::size_t k = 0; k < rows[r].widths.size(); ++k) {
      ImGui::PushID(static_cast<int>(rows[r].first + k));
      draw_item(paint, rows[r].first + k, {x, std::round(y), rows[r].widths[k], heights[r]}, lesson,
                drawable);
      ImGui::PopID();
      x += rows[r].widths[k] + margin;
    }
    y += heights[r] + gap;
  }
}

void SceneView::draw_item(const Painter& paint, std::size_t item, Rect area, LiveLesson* lesson,
                          const std::set<std::string>& drawable) {
  const Theme& theme = paint.theme;
  const View& view = scene_->items[item].view;
  const std::string title = title_of(view);
  Rect head = area.cut_top(title_height(theme, view));
  head.cut_bottom(paint.px(3));
  const Rect name = head.cut_left(theme.bold.width(title) + paint.px(12));
  paint.label(theme.bold, name, colour::ink, title);
  if (theme.bold.width(title) > name.w && paint.hovered(name))
    paint.tooltip(title);
  std::visit(
      [&](const auto& what) {
        using Kind = std::decay_t<decltype(what)>;
        if constexpr (std::is_same_v<Kind, Cells>) {
          const CellsView& cells = cells_.at(item);
          if (head.h > 0)
            paint.label(theme.caption, head, colour::bad, cells.complaint(), Align::right);
          cells.draw(paint, area);
        } else if constexpr (std::is_same_v<Kind, Image>) {
          ImageView& image = images_[title];
          image.draw(paint, what, area, lesson, drawable.contains(title));
          if (head.h > 0 && theme.caption.width(image.remark()) <= head.w)
            paint.label(theme.caption, head, colour::faint, image.remark(), Align::right);
        } else if constexpr (std::is_same_v<Kind, Listing>) {
          ListingView& listing = listings_[title];
          const std::pair lit(what.first_lit, std::max(what.first_lit, what.last_lit));
          CodeMarks marks;
          for (int line = lit.first; line <= lit.second; ++line)
            marks.tints[line] = colour::lit;
          if (std::exchange(listing.lit, lit) != lit)
            listing.code.reveal(lit.first, lit.second);
          paint.clear(area, colour::panel);
          listing.code.draw(paint, theme.small_code, "listing", area, what.text, marks);
        } else {
          draw_figure(paint, what, area);
        }
      },
      view);
}

}  // namespace clsandbox
