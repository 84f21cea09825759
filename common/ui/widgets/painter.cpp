#include "ui/widgets/painter.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <cfloat>
#include <cstdint>
#include <vector>

#include "ui/widgets/imgui_versions.hpp"

namespace clsandbox {
namespace {

ImDrawList& draw_list() {
  return *ImGui::GetWindowDrawList();
}

std::string shortened(const Font& font, std::string_view text, float width) {
  const char* end = nullptr;
  font.face->CalcTextSizeA(font.size, std::max(width - font.width("…"), 1.0F), 0, text.data(),
                           text.data() + text.size(), &end);
  return std::string(text.data(), end) + "…";
}

/// Breaks at spaces. ImGui's own wrapping also breaks after a point, in the middle of 0.25.
std::vector<std::string_view> wrapped(const Font& font, std::string_view text, float width) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    const char* end = line.data();
    if (!line.empty())
      font.face->CalcTextSizeA(font.size, std::max(width + 1, 2 * font.size), 0, line.data(),
                               line.data() + line.size(), &end);
    const auto fitting = static_cast<std::size_t>(end - line.data());
    std::size_t taken = line.size() + 1;
    if (fitting < line.size()) {
      const std::size_t space = line.rfind(' ', fitting);
      const bool at_space = space != std::string_view::npos;
      line = line.substr(0, at_space ? space : std::max<std::size_t>(fitting, 1));
      taken = line.size() + (at_space ? 1 : 0);
    }
    lines.push_back(line);
    text.remove_prefix(std::min(taken, text.size()));
  }
  return lines;
}

struct ButtonColours {
  Colour fill, ink;
};

ButtonColours colours_of(ButtonLook look) {
  switch (look) {
    case ButtonLook::primary:
      return {colour::good, colour::paper};
    case ButtonLook::chosen:
      return {colour::selection, mix(colour::good, colour::ink, 0.4F)};
    case ButtonLook::flat:
      return {colour::panel, colour::soft};
    case ButtonLook::on_bar:
      return {colour::bar_raised, colour::bar_ink};
    case ButtonLook::plain:
      break;
  }
  return {colour::well, colour::ink};
}

}  // namespace

float Font::width(std::string_view text) const {
  if (text.empty())
    return 0;
  glyphs->note(text);
  return face->CalcTextSizeA(size, FLT_MAX, 0, text.data(), text.data() + text.size()).x;
}

float Font::height(std::string_view text, float wrap_width) const {
  return size * static_cast<float>(wrapped(*this, text, wrap_width).size());
}

Rect Rect::cut_top(float size) {
  size = std::clamp(size, 0.0F, std::max(h, 0.0F));
  y += size;
  h -= size;
  return {x, y - size, w, size};
}

Rect Rect::cut_bottom(float size) {
  size = std::clamp(size, 0.0F, std::max(h, 0.0F));
  h -= size;
  return {x, y + h, w, size};
}

Rect Rect::cut_left(float size) {
  size = std::clamp(size, 0.0F, std::max(w, 0.0F));
  x += size;
  w -= size;
  return {x - size, y, size, h};
}

Rect Rect::cut_right(float size) {
  size = std::clamp(size, 0.0F, std::max(w, 0.0F));
  w -= size;
  return {x + w, y, size, h};
}

GlBox gl_box(const Rect& area) {
  const ImGuiIO& io = ImGui::GetIO();
  const auto pixel = [&io](float at) {
    return static_cast<int>(std::lround(at * io.DisplayFramebufferScale.x));
  };
  return {pixel(area.x), pixel(io.DisplaySize.y - area.bottom()), pixel(area.right()),
          pixel(io.DisplaySize.y - area.y)};
}

void scissor_to(const ImDrawCmd& command) {
  const ImVec4& clip = command.ClipRect;
  const GlBox box = gl_box({clip.x, clip.y, clip.z - clip.x, clip.w - clip.y});
  glScissor(box.x0, box.y0, std::max(box.x1 - box.x0, 0), std::max(box.y1 - box.y0, 0));
}

void Painter::fill(const Rect& area, Colour colour, float rounding) const {
  draw_list().AddRectFilled(area.min(), area.max(), colour, rounding);
}

void Painter::clear(const Rect& area, Colour colour) const {
  draw_list().PushClipRect(area.min(), area.max(), true);
  draw_list().AddCallback(
      [](const ImDrawList*, const ImDrawCmd* command) {
        const ImVec4 c = ImGui::ColorConvertU32ToFloat4(
            static_cast<Colour>(reinterpret_cast<std::uintptr_t>(command->UserCallbackData)));
        scissor_to(*command);
        glClearColor(c.x, c.y, c.z, 1);
        glClear(GL_COLOR_BUFFER_BIT);
      },
      reinterpret_cast<void*>(static_cast<std::uintptr_t>(colour)));
  draw_list().PopClipRect();
}

void Painter::outline(const Rect& area, Colour colour, float rounding, float thickness) const {
  imgui::outline(draw_list(), area.min(), area.max(), colour, rounding, thickness);
}

void Painter::line(ImVec2 from, ImVec2 to, Colour colour, float thickness) const {
  draw_list().AddLine(from, to, colour, thickness);
}

void Painter::dashes(ImVec2 from, ImVec2 to, Colour colour, float thickness) const {
  const float length = std::hypot(to.x - from.x, to.y - from.y);
  const auto at = [&](float distance) {
    const float part = std::min(distance / length, 1.0F);
    return ImVec2(from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part);
  };
  const float period = px(10);
  for (int dash = 0; dash * period < length && dash < 1000; ++dash)
    line(at(dash * period), at((dash + 0.6F) * period), colour, thickness);
}

void Painter::arrow(ImVec2 from, ImVec2 to, Colour colour, float thickness) const {
  const float length = std::hypot(to.x - from.x, to.y - from.y);
  if (length < 1)
    return;
  const float head = std::min(px(4) + 2.5F * thickness, length);
  const ImVec2 along((to.x - from.x) / length * head, (to.y - from.y) / length * head);
  const ImVec2 base(to.x - along.x, to.y - along.y);
  line({from.x - 0.5F, from.y - 0.5F}, {base.x - 0.5F, base.y - 0.5F}, colour, thickness);
  draw_list().AddTriangleFilled(to, {base.x - along.y * 0.45F, base.y + along.x * 0.45F},
                                {base.x + along.y * 0.45F, base.y - along.x * 0.45F}, colour);
}

void Painter::disc(ImVec2 centre, float radius, Colour colour) const {
  draw_list().AddCircleFilled(centre, radius, colour);
}

void Painter::text(const Font& font, ImVec2 corner, Colour colour, std::string_view text,
                   float wrap_width) const {
  font.glyphs->note(text);
  const auto draw = [&](std::string_view line) {
    if (!line.empty())
      draw_list().AddText(font.face, font.size, {std::round(corner.x), std::round(corner.y)},
                          colour, line.data(), line.data() + line.size());
    corner.y += font.size;
  };
  if (wrap_width <= 0)
    return draw(text);
  for (const std::string_view line : wrapped(font, text, wrap_width))
    draw(line);
}

void Painter::label(const Font& font, const Rect& area, Colour colour, std::string_view words,
                    Align align) const {
  const float top = area.y + std::floor((area.h - font.size) / 2);
  const float spare = area.w - font.width(words);
  if (spare >= -1)
    text(font, {area.x + spare * 0.5F * static_cast<float>(align), top}, colour, words);
  else if (area.w > font.size)
    text(font, {area.x, top}, colour, shortened(font, words, area.w));
}

bool Painter::hovered(const Rect& area) const {
  return ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(area.min(), area.max());
}

bool Painter::clicked(const Rect& area, std::string_view id) const {
  ImGui::SetCursorScreenPos(area.min());
  return ImGui::InvisibleButton(std::string(id).c_str(),
                                {std::max(area.w, 1.0F), std::max(area.h, 1.0F)});
}

void Painter::tooltip(std::string_view words) const {
  if (words.empty())
    return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(460));
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

float Painter::button_width(std::string_view words, std::string_view key) const {
  return std::ceil(theme.caption.width(words) + px(18) +
                   (key.empty() ? 0 : theme.tiny_code.width(key) + px(6)));
}

bool Painter::button(const Rect& area, std::string_view words, std::string_view key,
                     ButtonLook look) const {
  const bool pressed = clicked(area, words);
  const ButtonColours colours = colours_of(look);
  if (ImGui::IsItemHovered())
    fill(area, mix(colours.fill, colours.ink, ImGui::IsItemActive() ? 0.22F : 0.11F), px(5));
  else if (look != ButtonLook::flat)
    fill(area, colours.fill, px(5));
  Rect inside = area.inset(px(8), 0);
  if (!key.empty()) {
    Rect key_area = inside.cut_right(theme.tiny_code.width(key) + px(6));
    key_area.y += px(1);
    label(theme.tiny_code, key_area, mix(colours.ink, colours.fill, 0.3F), key, Align::right);
  }
  label(theme.caption, inside, colours.ink, words, Align::centre);
  return pressed;
}

bool Painter::button_left(Rect& row, std::string_view words, std::string_view key,
                          ButtonLook look) const {
  const Rect area = row.cut_left(button_width(words, key));
  row.cut_left(px(6));
  return button(area, words, key, look);
}

bool Painter::button_right(Rect& row, std::string_view words, std::string_view key,
                           ButtonLook look) const {
  const Rect area = row.cut_right(button_width(words, key));
  row.cut_right(px(6));
  return button(area, words, key, look);
}

void Painter::chip_right(Rect& row, std::string_view words, Tone tone) const {
  Rect area = row.cut_right(std::ceil(theme.caption.width(words)) + px(18));
  row.cut_right(px(6));
  area = area.inset(0, std::floor((area.h - px(22)) / 2));
  fill(area, tone == Tone::muted ? colour::well : wash_of(tone), area.h / 2);
  label(theme.caption, area, tone == Tone::muted ? colour::soft : ink_of(tone), words,
        Align::centre);
}

ScrollArea::ScrollArea(std::string_view id, const Rect& area, float content_height) : area_(area) {
  ImGui::SetCursorScreenPos(area.min());
  ImGui::SetNextWindowContentSize({1, std::max(content_height, 1.0F)});
  ImGui::BeginChild(ImGui::GetID(std::string(id).append("##area").c_str()),
                    {std::max(area.w, 1.0F), std::max(area.h, 1.0F)}, {},
                    ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoNav);
  content_ = {area.x, area.y - ImGui::GetScrollY(), area.w, content_height};
}

ScrollArea::~ScrollArea() {
  ImGui::EndChild();
}

void ScrollArea::scroll_to(float offset) const {
  ImGui::SetScrollY(std::max(offset, 0.0F));
}

ImVec2 edge_towards(const Rect& box, ImVec2 point) {
  const ImVec2 centre = box.centre();
  const float dx = point.x - centre.x, dy = point.y - centre.y;
  const float reach = std::max({std::abs(dx) * 2 / box.w, std::abs(dy) * 2 / box.h, 1.0F});
  return {centre.x + dx / reach, centre.y + dy / reach};
}

}  // namespace clsandbox
