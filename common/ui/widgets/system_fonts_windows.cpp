#include <vector>

#include "os/windows.hpp"
#include "ui/widgets/system_fonts.hpp"

namespace clsandbox {
namespace {

/// The families that Windows itself falls back on come first.
std::vector<std::wstring> families(HDC screen) {
  std::vector<std::wstring> names{L"Segoe UI", L"Microsoft YaHei", L"Yu Gothic", L"Malgun Gothic",
                                  L"Segoe UI Symbol"};
  LOGFONTW any{};
  any.lfCharSet = DEFAULT_CHARSET;
  EnumFontFamiliesExW(
      screen, &any,
      [](const LOGFONTW* font, const TEXTMETRICW*, DWORD type, LPARAM list) {
        // A name with an @ is for vertical writing.
        if (type != RASTER_FONTTYPE && font->lfFaceName[0] != '@')
          reinterpret_cast<std::vector<std::wstring>*>(list)->emplace_back(font->lfFaceName);
        return 1;
      },
      reinterpret_cast<LPARAM>(&names), 0);
  return names;
}

/// The file of the chosen font. Those of one collection have much the same letters.
std::string font_file(HDC screen) {
  constexpr DWORD collection = 0x66637474;  // "ttcf"
  const DWORD part = GetFontData(screen, collection, 0, nullptr, 0) == GDI_ERROR ? 0 : collection;
  const DWORD size = GetFontData(screen, part, 0, nullptr, 0);
  std::string bytes(size == GDI_ERROR ? 0 : size, '\0');
  GetFontData(screen, part, 0, bytes.data(), static_cast<DWORD>(bytes.size()));
  return bytes;
}

}  // namespace

void add_font_with(char32_t letter, SystemFonts& fonts) {
  HDC screen = CreateCompatibleDC(nullptr);
  static const std::vector<std::wstring> names = families(screen);
  const auto wanted = static_cast<wchar_t>(letter);
  WORD glyph = 0xffff;
  for (auto name = names.begin(); name != names.end() && glyph == 0xffff; ++name) {
    HGDIOBJ before = SelectObject(screen, CreateFontW(16, 0, 0, 0, FW_NORMAL, 0, 0, 0,
                                                      DEFAULT_CHARSET, 0, 0, 0, 0, name->c_str()));
    GetGlyphIndicesW(screen, &wanted, 1, &glyph, GGI_MARK_NONEXISTING_GLYPHS);
    if (const SystemFonts::key_type key(native::narrow(*name), 0);
        glyph != 0xffff && !fonts.contains(key))
      fonts[key] = font_file(screen);
    DeleteObject(SelectObject(screen, before));
  }
  DeleteDC(screen);
}

}  // namespace clsandbox
