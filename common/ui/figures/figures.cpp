#include "ui/figures/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "ui/widgets/number_text.hpp"
#include "ui/widgets/prose.hpp"

namespace clsandbox {
namespace {

Prose prose_of(const Theme& theme, const Note& note, float width) {
  Prose prose(theme, width);
  if (note.tone == Tone::plain)
    prose.add(note.text);
  else
    prose.add_card({}, note.text, note.tone);
  return prose;
}

/// The widths of a table's columns, and the heights of its rows once their text is wrapped.
struct TableLayout {
  TableLayout(const Theme& theme, const Table& table, float width) : pad(theme.px(7)) {
    const auto measure = [&](const std::vector<std::string>& row) {
      widths.resize(std::max(widths.size(), row.size()));
      for (std::size_t c = 0; c < row.size(); ++c)
        widths[c] = std::max(widths[c], std::ceil(theme.caption.width(row[c])) + 2 * pad + 1);
    };
    measure(table.header);
    for (const auto& row : table.rows)
      measure(row);
    fit(width - theme.px(8));

    const auto height = [&](const std::vector<std::string>& row) {
      float most = theme.caption.size;
      for (std::size_t c = 0; c < row.size(); ++c)
        most = std::max(most, theme.caption.height(row[c], widths[c] - 2 * pad));
      return most + theme.px(7);
    };
    header = table.header.empty() ? 0 : height(table.header);
    heights.reserve(table.rows.size());
    for (const auto& row : table.rows)
      heights.push_back(height(row));
    body = std::accumulate(heights.begin(), heights.end(), 0.0F);
  }

  /// Spare room is shared out. Where room is short, the widest columns wrap.
  void fit(float room) {
    const float spare = room - std::accumulate(widths.begin(), widths.end(), 0.0F);
    std::vector<float> rising = widths;
    std::sort(rising.begin(), rising.end());
    float cap = room;
    for (std::size_t c = 0; c < rising.size(); ++c) {
      cap = room / static_cast<float>(rising.size() - c);
      if (rising[c] > cap)
        break;
      room -= rising[c];
    }
    for (float& width : widths)
      width = spare >= 0 ? width + spare / widths.size() : std::min(width, cap);
  }

  float pad, header = 0, body = 0;
  std::vector<float> widths, heights;
};

/// Level or upright where the boxes face each other, and else from centre to centre.
std::pair<ImVec2, ImVec2> route(const Rect& from, const Rect& to, float shift) {
  const float left = std::max(from.x, to.x), right = std::min(from.right(), to.right());
  const float top = std::max(from.y, to.y), bottom = std::min(from.bottom(), to.bottom());
  if (top < bottom && left >= right) {
    const float y = (top + bottom) / 2 + shift;
    return from.x < to.x ? std::pair(ImVec2(right, y), ImVec2(left, y))
                         : std::pair(ImVec2(left, y), ImVec2(right, y));
  }
  if (left < right && top >= bottom) {
    const float x = (left + right) / 2 + shift;
    return from.y < to.y ? std::pair(ImVec2(x, bottom), ImVec2(x, top))
                         : std::pair(ImVec2(x, top), ImVec2(x, bottom));
  }
  return {edge_towards(from, {to.centre().x + 3 * shift, to.centre().y + 3 * shift}),
          edge_towards(to, {from.centre().x + 3 * shift, from.centre().y + 3 * shift})};
}

void draw_centred(const Painter& paint, const Font& font, const Rect& area, Colour ink,
                  std::string_view text) {
  const float width = std::min(font.width(text), area.w);
  paint.text(font, {area.centre().x - width / 2, area.y}, ink, text, area.w);
}

void draw_box(const Painter& paint, const Diagram::Box& box, const Rect& area) {
  const Theme& theme = paint.theme;
  const Colour ink = ink_of(box.tone);
  const Colour border = box.tone == Tone::plain ? colour::faint : ink;
  paint.fill(area, box.tone == Tone::plain ? colour::paper : wash_of(box.tone), paint.px(6));
  paint.outline(area, box.tone == Tone::muted ? colour::rule : border, paint.px(6),
                box.tone == Tone::plain || box.tone == Tone::muted ? 1 : paint.px(2));
  Rect inside = area.inset(paint.px(4), paint.px(2));
  const auto fits = [&](const Font& title, const Font& detail) {
    return title.width(box.label) <= inside.w &&
           title.size + detail.height(box.detail, inside.w) <= inside.h;
  };
  Font title = fits(theme.bold, theme.caption) ? theme.bold : theme.caption;
  // A name from code has no space to wrap at.
  if (box.label.find(' ') == std::string::npos && title.width(box.label) > inside.w)
    title.size *= std::max(inside.w / title.width(box.label), 0.65F);
  const Font& detail = fits(title, theme.caption) ? theme.caption : theme.tiny_code;
  const float title_height = title.height(box.label, inside.w);
  const float height = title_height + detail.height(box.detail, inside.w);
  inside.cut_top((inside.h - height) / 2);
  ImGui::PushClipRect(area.min(), area.max(), true);
  draw_centred(paint, title, inside.cut_top(title_height), ink, box.label);
  draw_centred(paint, detail, inside, box.tone == Tone::muted ? ink : colour::soft, box.detail);
  ImGui::PopClipRect();
  if (height > area.h && paint.hovered(area))
    paint.tooltip(box.label + "\n" + box.detail);
}

void draw_frame(const Painter& paint, const Diagram::Box& box, const Rect& area) {
  const Font& font = paint.theme.caption;
  paint.clear(area.inset(1, 1), mix(wash_of(box.tone), colour::paper, 0.45F));
  paint.outline(area,
                box.tone == Tone::plain ? colour::rule : mix(ink_of(box.tone), colour::paper, 0.5F),
                paint.px(4));
  Rect row = area.inset(paint.px(7), paint.px(2)).cut_top(font.size);
  paint.label(font, row.cut_left(font.width(box.label) + paint.px(10)),
              box.tone == Tone::plain ? colour::soft : ink_of(box.tone), box.label);
  paint.label(font, row, colour::faint, box.detail, Align::right);
}

}  // namespace

HeightRange height_of(const Theme& theme, const Note& note, float width) {
  const float height = prose_of(theme, note, width).height();
  return {height, height};
}

void draw_figure(const Painter& paint, const Note& note, Rect area) {
  prose_of(paint.theme, note, area.w).draw(paint, area.min());
}

HeightRange height_of(const Theme& theme, const Table& table, float width) {
  const TableLayout layout(theme, table, width);
  return {layout.header + std::min(layout.body, theme.px(120)), layout.header + layout.body};
}

void draw_figure(const Painter& paint, const Table& table, Rect area) {
  const TableLayout layout(paint.theme, table, area.w);
  const auto draw_row = [&](const std::vector<std::string>& row, Rect place, Colour ink) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      const Rect cell = place.cut_left(layout.widths[c]);
      paint.text(paint.theme.caption, {cell.x + layout.pad, cell.y + paint.px(3)}, ink, row[c],
                 layout.widths[c] - 2 * layout.pad);
    }
  };
  const Rect header = area.cut_top(layout.header);
  paint.fill(header, colour::well, paint.px(3));
  draw_row(table.header, header, colour::soft);
  const ScrollArea scroll("rows", area, layout.body);
  Rect rest = scroll.content();
  for (std::size_t r = 0; r < table.rows.size(); ++r) {
    const Rect row = rest.cut_top(layout.heights[r]);
    if (!scroll.shows(row.y, row.h))
      continue;
    const Tone tone = r < table.tones.size() ? table.tones[r] : Tone::plain;
    if (tone != Tone::plain && tone != Tone::muted)
      paint.fill(row, wash_of(tone));
    paint.fill({row.x, row.bottom() - 1, row.w, 1}, colour::well);
    draw_row(table.rows[r], row, ink_of(tone));
  }
}

HeightRange height_of(const Theme& theme, const Levels& levels, float /*width*/) {
  const auto rows = static_cast<float>(levels.rows.size());
  return {rows * theme.px(34) - theme.px(10), rows * theme.px(72) - theme.px(40)};
}

void draw_figure(const Painter& paint, const Levels& levels, Rect area) {
  const Theme& theme = paint.theme;
  std::size_t columns = 1;
  float label_width = 0;
  for (const Levels::Row& row : levels.rows) {
    columns = std::max(columns, row.values.size());
    if (!row.label.empty())
      label_width = std::max(label_width, theme.caption.width(row.label) + paint.px(10));
  }
  const Rect labels = area.cut_left(std::min(label_width, area.w / 4));
  const auto count = static_cast<float>(levels.rows.size());
  const float across = std::min(area.w / columns, paint.px(72));
  const float height = std::floor(std::min(paint.px(28), area.h / std::max(count, 1.0F) * 0.62F));
  const float down =
      std::floor(std::min((area.h - height) / std::max(count - 1, 1.0F), paint.px(72)));
  const auto cell = [&](std::size_t row, std::size_t column) {
    return Rect{area.x + column * across, area.y + row * down, across, height}.inset(
        across > 6 ? 1 : 0, 0);
  };
  const std::size_t stride = 1 + columns / 1024;
  for (std::size_t r = 0; r < levels.rows.size(); ++r) {
    const Levels::Row& row = levels.rows[r];
    paint.label(theme.caption, {labels.x, area.y + r * down, labels.w, height}, colour::soft,
                row.label);
    std::vector<bool> written(row.values.size(), r == 0 || row.arrows.empty());
    for (const Levels::Arrow& arrow : row.arrows) {
      if (r == 0 || arrow.to >= written.size())
        continue;
      written[arrow.to] = true;
      if (arrow.to % stride == 0)
        paint.arrow({cell(r - 1, arrow.from).centre().x, cell(r - 1, 0).bottom()},
                    {cell(r, arrow.to).centre().x, cell(r, 0).y - 1},
                    arrow.from == arrow.to ? colour::faint : colour::good, paint.px(1));
    }
    for (std::size_t c = 0; c < row.values.size(); c += stride) {
      const Rect box = cell(r, c);
      paint.fill(box, written[c] ? wash_of(Tone::good) : colour::panel,
                 across > 12 ? paint.px(3) : 0);
      const std::string text = short_number(row.values[c]);
      const Font& font = theme.small_code.width(text) <= box.w ? theme.small_code : theme.tiny_code;
      if (font.width(text) <= box.w)
        paint.label(font, box, written[c] ? colour::ink : colour::faint, text, Align::centre);
      if (paint.hovered(box))
        paint.tooltip(fmt::format("[{}] = {}", c, full_number(row.values[c])));
    }
  }
}

HeightRange height_of(const Theme& theme, const Diagram& diagram, float /*width*/) {
  const auto rows = static_cast<float>(diagram.rows);
  return {std::min(rows * theme.px(48), theme.px(260)),
          std::max(rows * theme.px(110), theme.px(260))};
}

void draw_figure(const Painter& paint, const Diagram& diagram, Rect area) {
  const double across = area.w / std::max(diagram.columns, 1.0);
  const double down = area.h / std::max(diagram.rows, 1.0);
  const auto place = [&](const Diagram::Box& box) {
    const auto whole = [](double length) { return static_cast<float>(std::round(length)); };
    const Rect cell{area.x + whole(box.column * across), area.y + whole(box.row * down),
                    whole(box.columns * across), whole(box.rows * down)};
    if (box.frame)
      return cell.inset(paint.px(2), paint.px(2));
    Rect inner = cell.inset(std::min(paint.px(14), std::round(cell.w / 11)),
                            std::min(paint.px(12), std::round(cell.h / 8)));
    // A box that starts on a frame's top edge leaves room for the frame's label.
    for (const Diagram::Box& home : diagram.boxes)
      if (home.frame && box.row >= home.row && box.column >= home.column &&
          box.column < home.column + home.columns)
        inner.cut_top(area.y + whole(home.row * down) + paint.px(23) - inner.y);
    return inner;
  };
  for (const Diagram::Box& box : diagram.boxes)
    if (box.frame)
      draw_frame(paint, box, place(box));
  for (const Diagram::Box& box : diagram.boxes)
    if (!box.frame)
      draw_box(paint, box, place(box));

  const auto find = [&diagram](const std::string& label) {
    return std::find_if(diagram.boxes.begin(), diagram.boxes.end(),
                        [&label](const Diagram::Box& box) { return box.label == label; });
  };
  for (const Diagram::Arrow& arrow : diagram.arrows) {
    const auto from = find(arrow.from), to = find(arrow.to);
    if (from == diagram.boxes.end() || to == diagram.boxes.end())
      continue;
    const bool two_way = std::any_of(
        diagram.arrows.begin(), diagram.arrows.end(),
        [&](const auto& other) { return other.from == arrow.to && other.to == arrow.from; });
    const float side = from < to ? -1 : 1;
    const auto [start, end] = route(place(*from), place(*to), two_way ? side * paint.px(9) : 0);
    const Colour ink = arrow.tone == Tone::plain ? colour::soft : ink_of(arrow.tone);
    paint.arrow(start, end, ink, arrow.tone == Tone::plain ? 1.5F : paint.px(2));
    if (arrow.label.empty())
      continue;
    const Font& font = paint.theme.tiny_code;
    Rect tag{(start.x + end.x) / 2, (start.y + end.y) / 2, font.width(arrow.label) + paint.px(6),
             font.size + paint.px(2)};
    const float away = two_way ? side : -1;
    if (std::abs(end.x - start.x) > std::abs(end.y - start.y))
      tag = {tag.x - tag.w / 2, tag.y - tag.h / 2 + away * (tag.h / 2 + 3), tag.w, tag.h};
    else
      tag = {tag.x - tag.w / 2 + (two_way ? side : 1) * (tag.w / 2 + paint.px(5)),
             tag.y - tag.h / 2, tag.w, tag.h};
    tag.x = std::max(area.x, std::min(tag.x, area.right() - tag.w));
    paint.fill(tag, colour::paper, paint.px(3));
    paint.label(font, tag, ink, arrow.label, Align::centre);
  }
}

}  // namespace clsandbox
