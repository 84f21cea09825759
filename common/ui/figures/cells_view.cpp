#include "ui/figures/cells_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>

#include "ui/widgets/number_text.hpp"

namespace clsandbox {
namespace {

constexpr std::size_t most_labels = 1024;

std::size_t letters_in(std::string_view text) {
  return std::count_if(text.begin(), text.end(),
                       [](char c) { return (static_cast<unsigned char>(c) & 0xc0U) != 0x80U; });
}

}  // namespace

CellsView::CellsView(const Cells& cells) : cells_(&cells), low_(DBL_MAX), high_(-DBL_MAX) {
  const std::size_t count = cells.values.size();
  for (std::size_t i = 0; i < count; ++i) {
    const bool wrong = is_wrong(i);
    if (wrong)
      wrong_.push_back(i);
    // One wild value would flatten the rest, so a wrong cell counts as what it should be.
    const double value = wrong && i < cells.expected.size() ? cells.expected[i] : cells.values[i];
    if (std::isfinite(value)) {
      low_ = std::min(low_, value);
      high_ = std::max(high_, value);
    }
    if (count <= most_labels)
      letters_ = std::max({letters_, letters_in(label(i)), wrong ? short_number(value).size() : 0});
  }
  if (low_ > high_)
    low_ = high_ = 0;
  if (cells.columns == 0)
    letters_ = std::max(letters_, std::to_string(count).size());
}

void CellsView::align_with(CellsView& other) {
  if (cells_->values.size() == other.cells_->values.size() &&
      cells_->columns == other.cells_->columns)
    letters_ = other.letters_ = std::max(letters_, other.letters_);
}

bool CellsView::is_wrong(std::size_t i) const {
  if (i < cells_->tones.size())
    return cells_->tones[i] == Tone::bad;
  if (i >= cells_->expected.size())
    return false;
  const double got = cells_->values[i], expected = cells_->expected[i];
  const bool is_count = got == std::floor(got) && expected == std::floor(expected);
  return got != expected &&
         (is_count || !(std::abs(got - expected) <= 1e-5 * std::max(std::abs(expected), 1.0)));
}

Tone CellsView::tone(std::size_t i) const {
  if (is_wrong(i))
    return Tone::bad;
  return i < cells_->tones.size() ? cells_->tones[i] : Tone::plain;
}

std::string CellsView::label(std::size_t i) const {
  return i < cells_->labels.size() ? cells_->labels[i] : short_number(cells_->values[i]);
}

std::string CellsView::description(std::size_t i) const {
  const Cells& cells = *cells_;
  std::string text = fmt::format("[{}]", i);
  if (cells.columns > 0)
    text += fmt::format(" (x {}, y {})", i % cells.columns, i / cells.columns);
  else if (cells.group > 0)
    text += fmt::format(" (group {}, item {})", i / cells.group, i % cells.group);
  const std::string value =
      i < cells.labels.size() ? cells.labels[i] : full_number(cells.values[i]);
  if (is_wrong(i) && i < cells.expected.size())
    return fmt::format("{}: got {}, expected {}", text, value, full_number(cells.expected[i]));
  return fmt::format("{} = {}", text, value);
}

std::string CellsView::complaint() const {
  if (wrong_.empty() || wrong_[0] >= cells_->expected.size())
    return {};
  const std::size_t first = wrong_[0];
  const double got = cells_->values[first], expected = cells_->expected[first];
  const int digits = digits_to_tell_apart(got, expected);
  return fmt::format("✗ {} of {} wrong. [{}]: got {}, expected {}", wrong_.size(),
                     cells_->values.size(), first,
                     first < cells_->labels.size() ? label(first) : short_number(got, digits),
                     short_number(expected, digits));
}

float CellsView::level(double value) const {
  if (std::isnan(value))
    return 0;
  return high_ > low_ ? static_cast<float>(std::clamp((value - low_) / (high_ - low_), 0.0, 1.0))
                      : 0.5F;
}

CellsView::Grid CellsView::grid(const Theme& theme, float width) const {
  const Cells& cells = *cells_;
  const std::size_t count = std::max<std::size_t>(cells.values.size(), 1);
  const bool is_matrix = cells.columns > 0;
  const float lines = !wrong_.empty() && !cells.expected.empty() ? 2 : 1;
  Grid grid;
  grid.margin = is_matrix ? theme.tiny_code.width("00") + theme.px(5) : 0;
  grid.index_height = theme.tiny_code.size + theme.px(1);
  const float room = width - grid.margin;
  for (const Font* font : {&theme.code, &theme.small_code, &theme.tiny_code}) {
    const bool roomy = font == &theme.code;
    const float narrowest = font->width("0") * letters_ + theme.px(roomy ? 10 : 5);
    const auto fit = std::max<std::size_t>(static_cast<std::size_t>(room / narrowest), 1);
    grid.font = font;
    grid.columns = is_matrix ? cells.columns : std::min(fit, count);
    if (!is_matrix && count > fit) {
      const std::size_t run = cells.group > 1 && cells.group <= fit ? cells.group : 4;
      grid.columns = fit >= run ? fit / run * run : fit;
    }
    grid.rows = (count + grid.columns - 1) / grid.columns;
    grid.across = std::floor(
        std::min(room / grid.columns, std::max(narrowest, theme.px(is_matrix ? 40 : 56))));
    grid.down = std::ceil(font->size * lines) + theme.px(roomy ? 10 : 5) +
                (is_matrix ? 0 : grid.index_height + theme.px(2));
    const bool fits = count <= most_labels && grid.columns <= fit;
    if (font == &theme.tiny_code)
      grid.labelled = fits && (grid.rows <= (is_matrix ? 24 : 6) || !cells.labels.empty());
    else
      grid.labelled = fits && grid.rows <= (is_matrix ? 8 : 1) * (roomy ? 1U : 2U);
    if (grid.labelled)
      break;
  }
  return grid;
}

HeightRange CellsView::height(const Theme& theme, float width) const {
  const Grid layout = grid(theme, width);
  const bool is_matrix = cells_->columns > 0;
  if (layout.labelled) {
    const float height = layout.rows * layout.down + (is_matrix ? layout.index_height : 0);
    return {height, height};
  }
  if (!is_matrix)
    return {theme.px(70), theme.px(200)};
  const float whole = std::min(width / layout.columns, theme.px(32)) * layout.rows + theme.px(22);
  return {std::min(whole, theme.px(110)), whole};
}

void CellsView::draw(const Painter& paint, Rect area) const {
  if (cells_->values.empty())
    return paint.label(paint.theme.caption, area, colour::faint, "empty");
  const Grid layout = grid(paint.theme, area.w);
  if (layout.labelled)
    draw_labelled(paint, area, layout);
  else if (cells_->columns > 0)
    draw_heat_map(paint, area);
  else
    draw_plot(paint, area);
}

void CellsView::draw_labelled(const Painter& paint, const Rect& area, const Grid& grid) const {
  const Font& index_font = paint.theme.tiny_code;
  const bool is_matrix = cells_->columns > 0;
  for (std::size_t i = 0; i < cells_->values.size(); ++i) {
    const std::size_t row = i / grid.columns, column = i % grid.columns;
    Rect box{area.x + grid.margin + column * grid.across,
             area.y + grid.index_height + row * grid.down, grid.across - paint.px(2),
             grid.down - paint.px(2) - (is_matrix ? 0 : grid.index_height + paint.px(2))};
    if (!is_matrix || row == 0)
      paint.label(index_font, {box.x, box.y - grid.index_height, box.w, grid.index_height},
                  colour::faint, std::to_string(i), Align::centre);
    if (is_matrix && column == 0)
      paint.label(index_font, {area.x, box.y, grid.margin - paint.px(4), box.h}, colour::faint,
                  std::to_string(row), Align::right);
    draw_cell(paint, *grid.font, box, i);
  }
}

void CellsView::draw_cell(const Painter& paint, const Font& font, Rect box, std::size_t i) const {
  const Cells& cells = *cells_;
  const Tone mood = tone(i);
  Colour fill = wash_of(mood);
  if (mood == Tone::plain && cells.group > 0) {
    const std::size_t place =
        cells.columns > 0 && cells.group < cells.columns ? i % cells.columns : i;
    constexpr Colour tints[] = {rgb(0xd9e9f7), rgb(0xe9e4f5), rgb(0xdaf0ea), rgb(0xf3f0d6)};
    fill = tints[place / cells.group % std::size(tints)];
  }
  paint.fill(box, fill, paint.px(3));
  if (mood == Tone::bad || mood == Tone::accent || mood == Tone::good)
    paint.outline(box, ink_of(mood), paint.px(3));
  if (paint.hovered(box))
    paint.tooltip(description(i));
  if (mood == Tone::bad && i < cells.expected.size()) {
    box = box.inset(0, std::floor((box.h - 2 * font.size) / 2));
    paint.label(font, box.cut_bottom(font.size), colour::good, short_number(cells.expected[i]),
                Align::centre);
  }
  paint.label(font, box, ink_of(mood), label(i), Align::centre);
}

void CellsView::draw_plot(const Painter& paint, Rect area) const {
  const Font& font = paint.theme.tiny_code;
  const std::vector<double>& values = cells_->values;
  const std::size_t count = values.size();
  const double low = std::min(low_, 0.0), high = std::max(high_, low + DBL_MIN);
  Rect foot = area.cut_bottom(font.size + paint.px(3));
  Rect side = area.cut_left(std::max(font.width("000000"), font.width(short_number(high_, 3))) +
                            paint.px(6));
  foot.cut_left(side.w);
  side.w -= paint.px(6);
  paint.label(font, side.cut_top(font.size), colour::soft, short_number(high_, 3), Align::right);
  paint.label(font, side.cut_bottom(font.size), colour::soft, short_number(low, 3), Align::right);
  paint.label(font, foot, colour::soft, "0");
  paint.label(font, foot, colour::soft, std::to_string(count - 1), Align::right);
  const auto y_of = [&](double value) {
    const double part = std::isnan(value) ? 0 : std::clamp((value - low) / (high - low), 0.0, 1.0);
    return area.bottom() - static_cast<float>(part) * area.h;
  };

  const std::size_t columns = std::clamp<std::size_t>(static_cast<std::size_t>(area.w), 1, count);
  const float across = area.w / columns;
  for (std::size_t column = 0; column < columns; ++column) {
    const std::size_t begin = column * count / columns, end = (column + 1) * count / columns;
    float top = y_of(0), bottom = top;
    for (std::size_t i = begin; i < end; i += 1 + (end - begin) / 16) {
      top = std::min(top, y_of(values[i]));
      bottom = std::max(bottom, y_of(values[i]));
    }
    const auto wrong = std::lower_bound(wrong_.begin(), wrong_.end(), begin);
    const bool has_wrong = wrong != wrong_.end() && *wrong < end;
    const Rect strip{area.x + column * across, area.y, across > 4 ? across - 1 : across, area.h};
    const bool odd_group = cells_->group >= 4 * (end - begin) && begin / cells_->group % 2 == 1;
    Colour ink = odd_group ? rgb(0xa9c3e0) : rgb(0x6b96c6);
    if (has_wrong)
      paint.fill(strip, wash_of(Tone::bad));
    if (has_wrong || tone(begin) != Tone::plain)
      ink = ink_of(has_wrong ? Tone::bad : tone(begin));
    paint.fill({strip.x, top, strip.w, std::max(bottom - top, 1.0F)}, ink);
    if (has_wrong && *wrong < cells_->expected.size())
      paint.fill({strip.x, y_of(cells_->expected[*wrong]) - 1, strip.w, paint.px(2)}, colour::good);
    if (paint.hovered({strip.x, strip.y, across, strip.h}))
      paint.tooltip(description(has_wrong ? *wrong : begin));
  }
}

void CellsView::draw_heat_map(const Painter& paint, Rect area) const {
  const std::vector<double>& values = cells_->values;
  const std::size_t columns = cells_->columns, rows = (values.size() + columns - 1) / columns;
  const Font& font = paint.theme.tiny_code;
  area.cut_bottom(paint.px(22));
  const float size = std::min({area.w / columns, area.h / rows, paint.px(32)});
  // A block of cells stands for many, so that there are never more than about 100 × 100.
  const std::size_t block = 1 + static_cast<std::size_t>(std::sqrt(values.size() / 10000.0));
  const auto box = [&](std::size_t x, std::size_t y) {
    const float gap = size >= 8 ? 1 : 0;
    return Rect{area.x + x * size, area.y + y * size, std::min(block, columns - x) * size - gap,
                std::min(block, rows - y) * size - gap};
  };
  for (std::size_t y = 0; y < rows; y += block)
    for (std::size_t x = 0; x < columns && y * columns + x < values.size(); x += block) {
      const std::size_t i = y * columns + x;
      const Tone mood = tone(i);
      Colour fill = heat_colour(level(values[i]));
      if (mood != Tone::plain)
        fill = mix(fill, mood == Tone::muted ? colour::paper : ink_of(mood), 0.75F);
      paint.fill(box(x, y), fill);
    }
  for (std::size_t w = 0; w < wrong_.size(); w += 1 + wrong_.size() / 10000) {
    const Rect cell = box(wrong_[w] % columns, wrong_[w] / columns);
    paint.fill(cell, rgb(0xf07316));
    if (size >= 8)
      paint.line(cell.min(), {cell.right() - 1, cell.bottom() - 1}, colour::paper);
  }

  Rect key{area.x, area.y + rows * size + paint.px(5), area.w, font.size};
  const std::string low = short_number(low_, 3);
  paint.label(font, key.cut_left(font.width(low) + paint.px(5)), colour::soft, low);
  for (int i = 0; i < 12; ++i)
    paint.fill(key.cut_left(paint.px(4)).inset(0, paint.px(2)), heat_colour(i / 11.0F));
  paint.label(font, key, colour::soft,
              fmt::format(" {}   {} × {}", short_number(high_, 3), columns, rows));
  if (size > 0 && paint.hovered({area.x, area.y, columns * size, rows * size})) {
    const ImVec2 mouse = ImGui::GetMousePos();
    const std::size_t i = static_cast<std::size_t>((mouse.y - area.y) / size) * columns +
                          static_cast<std::size_t>((mouse.x - area.x) / size);
    if (i < values.size())
      paint.tooltip(description(i));
  }
}

}  // namespace clsandbox
