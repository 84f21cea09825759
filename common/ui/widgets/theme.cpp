#include "ui/widgets/theme.hpp"

#include <algorithm>
#include <array>

#include "ui/widgets/imgui_versions.hpp"

namespace clsandbox {
namespace {

void style_widgets(const Theme& theme) {
  ImGuiStyle& style = ImGui::GetStyle();
  style = ImGuiStyle();
  ImGui::StyleColorsLight();
  style.WindowPadding = {theme.px(10), theme.px(8)};
  style.FramePadding = {theme.px(8), theme.px(4)};
  style.ItemSpacing = {theme.px(8), theme.px(7)};
  style.FrameRounding = style.GrabRounding = style.PopupRounding = theme.px(5);
  style.ScrollbarSize = theme.px(10);
  style.GrabMinSize = theme.px(10);
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.WindowMinSize = {1, 1};
  const auto set = [&style](std::initializer_list<ImGuiCol> roles, Colour value) {
    for (const ImGuiCol role : roles)
      style.Colors[role] = ImGui::ColorConvertU32ToFloat4(value);
  };
  set({ImGuiCol_Text}, colour::ink);
  set({ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive},
      colour::faint);
  set({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, colour::paper);
  set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
       ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive},
      colour::rule);
  set({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header}, colour::well);
  set({ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive}, colour::selection);
  set({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, mix(colour::good, colour::paper, 0.5F));
  set({ImGuiCol_CheckMark}, colour::good);
  set({ImGuiCol_ScrollbarGrab}, mix(colour::rule, colour::faint, 0.4F));
  set({ImGuiCol_ScrollbarBg, ImGuiCol_ModalWindowDimBg}, 0);
}

}  // namespace

Colour mix(Colour from, Colour to, float amount) {
  Colour result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const auto a = static_cast<float>((from >> shift) & 255U);
    const auto b = static_cast<float>((to >> shift) & 255U);
    result |= static_cast<Colour>(std::lround(a + (b - a) * amount)) << shift;
  }
  return result;
}

Colour ink_of(Tone tone) {
  constexpr std::array inks = {colour::ink, colour::good, colour::bad, colour::accent,
                               colour::faint};
  return inks.at(static_cast<std::size_t>(tone));
}

Colour wash_of(Tone tone) {
  constexpr std::array washes = {rgb(0xeef1f5), rgb(0xe0eefa), rgb(0xffe9d9), rgb(0xefe8fb),
                                 rgb(0xf7f8fa)};
  return washes.at(static_cast<std::size_t>(tone));
}

Colour series_colour(std::size_t index) {
  // Okabe and Ito's palette.
  constexpr std::array colours = {rgb(0x0072b2), rgb(0xe69f00), rgb(0x009e73), rgb(0xcc79a7),
                                  rgb(0x56b4e9), rgb(0xd55e00), rgb(0x555f70)};
  return colours.at(index % colours.size());
}

Colour heat_colour(float level) {
  constexpr std::array stops = {rgb(0x1b2a55), rgb(0x2f6491), rgb(0x4fa3a5), rgb(0xb5d69a),
                                rgb(0xfdf2a8)};
  const float place = (level > 0 ? std::min(level, 1.0F) : 0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return mix(stops.at(below), stops.at(below + 1), place - static_cast<float>(below));
}

Colour readable_on(Colour background) {
  const ImVec4 c = ImGui::ColorConvertU32ToFloat4(background);
  return 0.3F * c.x + 0.59F * c.y + 0.11F * c.z > 0.55F ? colour::ink : colour::paper;
}

Theme load_theme(float scale, float density, std::shared_ptr<Glyphs> glyphs) {
  // A letter of JetBrains Mono is 1/2.2 of its line high, and is crisp if that is whole pixels.
  const auto code_size = [scale](float letter) { return std::round(letter * scale) * 2.2F; };
  Theme theme{scale, glyphs ? std::move(glyphs) : std::make_shared<Glyphs>()};
  const auto load = [&](const char* role, float size) {
    const float pixels = std::round(size * imgui::raster_density(density));
    return Font{theme.glyphs->add_font(role, pixels), pixels / imgui::raster_density(density),
                theme.glyphs.get()};
  };
  theme.glyphs->clear_fonts();
  theme.caption = load("regular", 16 * scale);  // The first is the widgets' font.
  theme.body = load("regular", 18 * scale);
  theme.bold = load("bold", 18 * scale);
  theme.italic = load("italic", 18 * scale);
  theme.heading = load("bold", 24 * scale);
  theme.code = load("code", code_size(8));
  theme.small_code = load("code", code_size(7));
  theme.tiny_code = load("code", code_size(6));
  style_widgets(theme);
  imgui::fonts_changed(theme.caption.size, density);
  return theme;
}

}  // namespace clsandbox
