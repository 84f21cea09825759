#include "ui/widgets/glyphs.hpp"

#include <algorithm>
#include <array>

#include "clsandbox/failure.hpp"
#include "os/paths.hpp"

namespace clsandbox {
namespace {

// Loading letters takes a moment, so these are there from the start: Latin; punctuation,
// superscripts, arrows, mathematics; shapes, the warning sign, ticks and crosses.
constexpr std::array<ImWchar, 21> usual_ranges = {
    0x0020, 0x017f, 0x1d40, 0x1d62, 0x2010, 0x209c, 0x2100, 0x215f, 0x2190, 0x21d4, 0x2200,
    0x230b, 0x2500, 0x25cf, 0x26a0, 0x26a0, 0x2713, 0x2717, 0xfffd, 0xfffd, 0};

/// ImGui reads only these two kinds of outline, and gives up all its fonts over any other.
bool has_plain_outlines(std::string_view font) {
  const std::string_view tables = font.substr(0, 1024);
  return tables.find("glyf") != std::string_view::npos ||
         tables.find("CFF ") != std::string_view::npos;
}

}  // namespace

Glyphs::Glyphs() {
  needed_.AddRanges(usual_ranges.data());
  loaded_ = needed_;
}

void Glyphs::note(std::string_view text) {
  if (std::any_of(text.begin(), text.end(), [](unsigned char byte) { return byte > 127; }))
    needed_.AddText(std::string(text).c_str());
}

bool Glyphs::are_stale() const {
  return !std::equal(needed_.UsedChars.begin(), needed_.UsedChars.end(), loaded_.UsedChars.begin());
}

void Glyphs::find_system_fonts() {
  for (char32_t letter = 0x180; letter < 0x10000; ++letter)
    if (needed_.GetBit(letter) && !loaded_.GetBit(letter))
      add_font_with(letter, system_fonts_);
}

void Glyphs::clear_fonts() {
  ImGui::GetIO().Fonts->Clear();
  find_system_fonts();
  loaded_ = needed_;
  ranges_.clear();
  loaded_.BuildRanges(&ranges_);
}

ImFont* Glyphs::add_font(std::string_view role, float pixels) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  const bool is_code = role == "code";
  ImFontConfig config;
  config.PixelSnapH = is_code;
  config.OversampleH = is_code ? 1 : 2;
  config.RasterizerMultiply = 1.15F;
  // Each family lends the other the signs that it lacks, and the system's fonts come last.
  for (const std::string_view name : {role, std::string_view(is_code ? "regular" : "code")}) {
    const fs::path file = programs_folder() / "fonts" / (std::string(name) + ".ttf");
    if (!fs::exists(file))
      throw BadInput("The font " + file.string() +
                     " is missing. Build or install clsandbox again.");
    atlas.AddFontFromFileTTF(file.string().c_str(), pixels, &config, ranges_.Data);
    config.MergeMode = true;
  }
  config.FontDataOwnedByAtlas = false;
  for (auto& [key, bytes] : system_fonts_) {
    config.FontNo = key.second;
    if (has_plain_outlines(bytes))
      atlas.AddFontFromMemoryTTF(bytes.data(), static_cast<int>(bytes.size()), pixels, &config,
                                 ranges_.Data);
  }
  return atlas.Fonts.back();
}

}  // namespace clsandbox
