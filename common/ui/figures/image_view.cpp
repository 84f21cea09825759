#include "ui/figures/image_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include "ui/widgets/number_text.hpp"

namespace clsandbox {
namespace {

/// An image's own pixels, and the part of the whole that they cover.
struct Coverage {
  explicit Coverage(const Image& image) {
    if (image.texture) {
      columns = image.texture->width;
      rows = image.texture->height;
    } else if (image.picture && image.picture->rgba.size() >=
                                    std::size_t{4} * image.picture->width * image.picture->height) {
      columns = image.picture->width;
      rows = image.picture->height;
    }
    const bool is_part = image.whole_width > 0 && image.whole_height > 0;
    whole = {0, 0, is_part ? image.whole_width : columns, is_part ? image.whole_height : rows};
    part = is_part && image.covers.width > 0 && image.covers.height > 0 ? image.covers : whole;
  }

  bool empty() const { return columns <= 0 || rows <= 0; }
  double across() const { return part.width / columns; }
  double down() const { return part.height / rows; }
  int column_at(double x) const {
    return static_cast<int>(std::clamp(std::floor((x - part.x) / across()), -1.0, 1.0 * columns));
  }
  int row_at(double y) const {
    return static_cast<int>(std::clamp(std::floor((y - part.y) / down()), -1.0, 1.0 * rows));
  }

  int columns = 0, rows = 0;
  Region whole, part;
};

}  // namespace

HeightRange ImageView::height(const Theme& theme, const Image& image, float width) {
  const Coverage coverage(image);
  if (coverage.empty())
    return {0, 0};
  const auto fitted = static_cast<float>(width * coverage.whole.height / coverage.whole.width);
  return {std::clamp(fitted, theme.px(40), theme.px(100)), std::max(fitted, theme.px(40))};
}

std::string ImageView::remark() const {
  if (whole_.x <= 0)
    return {};
  const std::string size = short_number(whole_.x) + " × " + short_number(whole_.y);
  return zoom_ > 1 ? fmt::format("{}, zoom {}×", size, short_number(zoom_, 2)) : size;
}

ImageView::Point ImageView::in_whole(ImVec2 screen) const {
  return {(screen.x - origin_.x) / scale_, (screen.y - origin_.y) / scale_};
}

void ImageView::place() {
  scale_ = zoom_ * std::min(area_.w / whole_.x, area_.h / whole_.y);
  const auto kept_in = [this](double centre, double size, float room) {
    const double half = std::min(room / scale_, size) / 2;
    return std::clamp(centre, half, size - half);
  };
  centre_ = {kept_in(centre_.x, whole_.x, area_.w), kept_in(centre_.y, whole_.y, area_.h)};
  origin_ = {area_.centre().x - centre_.x * scale_, area_.centre().y - centre_.y * scale_};
}

void ImageView::take_input(const Painter& paint, const Image& image, LiveLesson* lesson,
                           bool drawable) {
  const ImGuiIO& io = ImGui::GetIO();
  ImGui::SetCursorScreenPos(area_.min());
  ImGui::InvisibleButton("image", {area_.w, area_.h},
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  const Point under = in_whole(io.MousePos);
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    // A part that is computed for the viewport, as a fractal is, has no pixels to run out of.
    const bool endless = image.whole_width > 0 && !drawable;
    const double most = endless ? 1e7 : std::max(1.0, paint.px(128) * zoom_ / scale_);
    const double zoom = std::clamp(zoom_ * std::pow(1.4, io.MouseWheel), 1.0, most);
    centre_ = {under.x + (centre_.x - under.x) * zoom_ / zoom,
               under.y + (centre_.y - under.y) * zoom_ / zoom};
    zoom_ = zoom;
  }
  const bool pen_is_down = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  // A stroke ends where the button came up, however few frames it took.
  if (drawable && lesson != nullptr && (pen_is_down || pen_) && ImGui::IsMousePosValid()) {
    const Point from = pen_.value_or(under);
    if (!pen_ || from.x != under.x || from.y != under.y)
      lesson->add_stroke(image.title, {from.x, from.y, under.x, under.y, io.KeyShift});
    pen_ = pen_is_down ? std::optional(under) : std::nullopt;
    return;
  }
  pen_.reset();
  if ((ImGui::IsItemActive() || ImGui::IsItemDeactivated()) && !ImGui::IsItemActivated())
    centre_ = {centre_.x - io.MouseDelta.x / scale_, centre_.y - io.MouseDelta.y / scale_};
  if (ImGui::IsItemHovered() &&
      ImGui::IsMouseDoubleClicked(drawable ? ImGuiMouseButton_Right : ImGuiMouseButton_Left))
    zoom_ = 1;
}

void ImageView::draw(const Painter& paint, const Image& image, const Rect& area, LiveLesson* lesson,
                     bool drawable) {
  const Coverage coverage(image);
  if (coverage.empty() || area.w < 1 || area.h < 1)
    return;
  if (coverage.whole.width != whole_.x || coverage.whole.height != whole_.y) {
    whole_ = {coverage.whole.width, coverage.whole.height};
    zoom_ = 1;
  }
  area_ = area;
  place();
  take_input(paint, image, lesson, drawable);
  place();

  paint.clear(area, colour::panel);
  texture_.draw(image, origin_.x + coverage.part.x * scale_, origin_.y + coverage.part.y * scale_,
                coverage.across() * scale_, coverage.down() * scale_, area);
  ImGui::PushClipRect(area.min(), area.max(), true);
  draw_pixel_values(paint, image);
  if (paint.hovered(area))
    draw_probe(paint, image);
  ImGui::PopClipRect();

  if (lesson == nullptr || image.whole_width <= 0)
    return;
  const double width = std::min(area.w / scale_, whole_.x),
               height = std::min(area.h / scale_, whole_.y);
  const double pixels = scale_ * ImGui::GetIO().DisplayFramebufferScale.x;
  const Viewport viewport{{centre_.x - width / 2, centre_.y - height / 2, width, height},
                          std::max(static_cast<int>(std::lround(width * pixels)), 1),
                          std::max(static_cast<int>(std::lround(height * pixels)), 1)};
  lesson->set_viewport(image.title, viewport);
}

void ImageView::draw_pixel_values(const Painter& paint, const Image& image) const {
  const Coverage coverage(image);
  const Font& font = paint.theme.tiny_code;
  const auto across = static_cast<float>(coverage.across() * scale_);
  const auto down = static_cast<float>(coverage.down() * scale_);
  // Only true pixels of the whole have values: not those of a part that is still to be redrawn.
  const bool has_room = down >= 3 * font.size + 2;
  const bool is_board = image.whole_width > 0;
  if (!(has_room || (is_board && down >= paint.px(12))) || std::abs(coverage.across() - 1) > 1e-6)
    return;
  const Point first = in_whole(area_.min()), last = in_whole(area_.max());
  const auto on_screen = [this](double x, double y) {
    return ImVec2(static_cast<float>(std::round(origin_.x + x * scale_)),
                  static_cast<float>(std::round(origin_.y + y * scale_)));
  };
  const ImVec2 low = on_screen(std::max(first.x, 0.0), std::max(first.y, 0.0));
  const ImVec2 high = on_screen(std::min(last.x, whole_.x), std::min(last.y, whole_.y));
  constexpr Colour grid = IM_COL32(128, 128, 128, 80);
  for (int column = coverage.column_at(first.x) + 1; column <= coverage.column_at(last.x); ++column)
    paint.fill({on_screen(coverage.part.x + column, 0).x, low.y, 1, high.y - low.y}, grid);
  for (int row = coverage.row_at(first.y) + 1; row <= coverage.row_at(last.y); ++row)
    paint.fill({low.x, on_screen(0, coverage.part.y + row).y, high.x - low.x, 1}, grid);
  if (!has_room)
    return;
  for (int row = std::max(coverage.row_at(first.y), 0);
       row <= std::min(coverage.row_at(last.y), coverage.rows - 1); ++row)
    for (int column = std::max(coverage.column_at(first.x), 0);
         column <= std::min(coverage.column_at(last.x), coverage.columns - 1); ++column) {
      const Point at{coverage.part.x + column, coverage.part.y + row};
      const Rect cell{static_cast<float>(origin_.x + at.x * scale_),
                      static_cast<float>(origin_.y + at.y * scale_), across, down};
      const auto [r, g, b, a] = texture_.pixel(column, row);
      std::string text = fmt::format("R {:3}\nG {:3}\nB {:3}", r, g, b);
      if (image.probe)
        text = image.probe(at.x + 0.5, at.y + 0.5);
      else if (down >= 4 * font.size + 2)
        text += fmt::format("\nA {:3}", a);
      const Colour ink =
          readable_on(mix(colour::well, IM_COL32(r, g, b, 255), image.texture ? 1 : a / 255.0F));
      const float room = across - paint.px(6), height = font.height(text, room);

      if (height <= down &&
          (!image.probe || room >= font.width("0000000000") || font.width(text) <= room))
        paint.text(
            font,
            {cell.centre().x - std::min(font.width(text), room) / 2, cell.centre().y - height / 2},
            ink, text, room);
    }
}

void ImageView::draw_probe(const Painter& paint, const Image& image) const {
  const Coverage coverage(image);
  const Point at = in_whole(ImGui::GetMousePos());
  const int column = coverage.column_at(at.x), row = coverage.row_at(at.y);
  if (column < 0 || row < 0 || column >= coverage.columns || row >= coverage.rows)
    return;
  std::string text = fmt::format("({}, {})  ", std::floor(at.x), std::floor(at.y));
  if (image.probe) {
    text += image.probe(at.x, at.y);
  } else {
    const auto [r, g, b, a] = texture_.pixel(column, row);
    text += fmt::format("R {} G {} B {} A {}", r, g, b, a);
  }
  const Font& font = paint.theme.small_code;
  const float pad = paint.px(5), room = area_.w - 2 * pad;
  Rect tag{area_.x, 0, std::min(font.width(text), room) + 2 * pad,
           font.height(text, room) + 2 * pad};
  tag.y = ImGui::GetMousePos().y > area_.bottom() - 2 * tag.h ? area_.y : area_.bottom() - tag.h;
  paint.fill(tag, colour::bar);
  paint.text(font, {tag.x + pad, tag.y + pad}, colour::bar_ink, text, room);
}

}  // namespace clsandbox
