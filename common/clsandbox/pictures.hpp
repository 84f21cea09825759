#pragma once

// Picture files. docs/pictures.md lists the kinds that are read and those that are refused.

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "clsandbox/files.hpp"

namespace clsandbox {

/// Four bytes a pixel in the order red, green, blue, alpha. Rows run from the top, without padding.
struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgba;
};

inline constexpr std::uint64_t max_picture_pixels = 128'000'000;
inline constexpr std::uint64_t max_picture_side = 65'535;
inline constexpr std::uint64_t max_picture_file_bytes = 512U << 20U;

/// The memory that SDL2_image hands over, before any conversion or turning.
struct Surface {
  int width = 0, height = 0;
  int bytes_per_pixel = 0;
  int pitch = 0;         ///< Bytes from one row to the next, with the padding.
  std::string channels;  ///< What a pixel's bytes hold, such as "R G B" or "index".
  std::vector<std::uint8_t> bytes;
  std::vector<std::array<std::uint8_t, 4>> palette;  ///< Red, green, blue and alpha.
};

/// Upright, with the stored values: no gamma or colour profile is applied. Throws BadInput, naming
/// the cause, if the file is cut short, too large, or of a kind that would come out wrong.
Picture load_picture(const fs::path& file);

/// Throws as load_picture does.
Surface load_surface(const fs::path& file);

/// As PNG, or as BMP if the name ends in .bmp. Throws BadInput for any other ending.
void save_picture(const fs::path& file, const Picture& picture);

/// Throws what save_picture would for this name, so that a program can refuse before it works.
void check_name_for_saving(const fs::path& file);

/// Undoes one of EXIF's eight orientations.
Picture upright(Picture stored, int orientation);

struct PictureLimits {
  std::uint64_t width = 0, height = 0, pixels = 0;

  bool allow(const Picture& picture) const;
  bool operator==(const PictureLimits&) const = default;
};

/// The largest picture of the same shape within the limits. Each pixel is the mean of those that it
/// stands for, weighted by their alpha.
Picture scaled_to_fit(const Picture& picture, const PictureLimits& limits);

}  // namespace clsandbox
