#include <fontconfig/fontconfig.h>

#include <memory>

#include "clsandbox/files.hpp"
#include "ui/widgets/system_fonts.hpp"

namespace clsandbox {
namespace {

using Pattern = std::unique_ptr<FcPattern, void (*)(FcPattern*)>;

/// The system's best font with this letter, or its best font if none has it.
Pattern font_with(FcChar32 letter) {
  const std::string query = ":outline=true:color=false:variable=false";
  const Pattern wish(FcNameParse(reinterpret_cast<const FcChar8*>(query.c_str())),
                     FcPatternDestroy);
  const std::unique_ptr<FcCharSet, void (*)(FcCharSet*)> letters(FcCharSetCreate(),
                                                                 FcCharSetDestroy);
  FcCharSetAddChar(letters.get(), letter);
  FcPatternAddCharSet(wish.get(), FC_CHARSET, letters.get());
  FcConfigSubstitute(nullptr, wish.get(), FcMatchPattern);
  FcDefaultSubstitute(wish.get());
  FcResult result{};
  return {FcFontMatch(nullptr, wish.get(), &result), FcPatternDestroy};
}

}  // namespace

void add_font_with(char32_t letter, SystemFonts& fonts) {
  const Pattern font = font_with(letter);
  FcChar8* file = nullptr;
  int index = 0;
  if (!font || FcPatternGetString(font.get(), FC_FILE, 0, &file) != FcResultMatch)
    return;
  FcPatternGetInteger(font.get(), FC_INDEX, 0, &index);
  // The upper half of the index names a variant of a variable font.
  const SystemFonts::key_type key(reinterpret_cast<const char*>(file), index & 0xffff);
  if (!fonts.contains(key) && fs::exists(key.first))
    fonts[key] = read_file(key.first);
}

}  // namespace clsandbox
