#pragma once

// SDL2_image cannot tell a size before it decodes, ignores a photo's orientation and gets a few
// kinds wrong in silence. What a file says about itself makes up for that.

#include <cstdint>
#include <string>

#include "clsandbox/files.hpp"

namespace clsandbox {

enum class PictureKind { png, jpeg, bmp, gif, webp, tiff, pnm, tga };

struct PictureHeader {
  PictureKind kind = PictureKind::png;
  std::uint64_t width = 0, height = 0;
  int orientation = 1;           ///< As EXIF numbers them, from 1 to 8.
  bool premultiplied = false;    ///< The stored colours are already multiplied by alpha.
  bool deep_colour_key = false;  ///< A PNG in which one 48-bit colour is transparent.
  bool bit_fields = false;       ///< A BMP that says which bits hold each colour.
  /// The file was seen to reach its end mark. Some of SDL2_image's PNG and JPEG decoders read past
  /// the end of a whole file, so their hunger shows nothing.
  bool is_whole = false;
};

/// Also rewrites the TIFF tags that libtiff would act on wrongly, so that it gives the pixels as
/// they are stored. Throws BadInput.
PictureHeader inspect_picture(const fs::path& file, std::string& bytes);

/// Throws BadInput: "Cannot use the picture FILE: REASON."
[[noreturn]] void refuse_picture(const fs::path& file, const std::string& reason);
[[noreturn]] void refuse_cut_short(const fs::path& file);

}  // namespace clsandbox
