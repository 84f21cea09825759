#include "clsandbox/pictures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace clsandbox {

Picture upright(Picture stored, int orientation) {
  if (orientation == 1)
    return stored;
  const bool transposed = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Picture turned{transposed ? stored.height : stored.width,
                 transposed ? stored.width : stored.height,
                 std::vector<std::uint8_t>(stored.rgba.size())};
  const std::size_t width = stored.width, height = stored.height;
  for (std::size_t row = 0; row < height; ++row)
    for (std::size_t column = 0; column < width; ++column) {
      const std::size_t x = from_right ? width - 1 - column : column;
      const std::size_t y = from_bottom ? height - 1 - row : row;
      std::memcpy(&turned.rgba[4 * (transposed ? x * height + y : y * width + x)],
                  &stored.rgba[4 * (row * width + column)], 4);
    }
  return turned;
}

bool PictureLimits::allow(const Picture& picture) const {
  const std::uint64_t columns = picture.width, rows = picture.height;
  return columns <= width && rows <= height && columns * rows <= pixels;
}

Picture scaled_to_fit(const Picture& picture, const PictureLimits& limits) {
  if (limits.allow(picture))
    return picture;
  const double old_width = picture.width, old_height = picture.height;
  const double scale =
      std::min({static_cast<double>(limits.width) / old_width,
                static_cast<double>(limits.height) / old_height,
                std::sqrt(static_cast<double>(limits.pixels) / (old_width * old_height))});
  // The small term keeps a side that fits exactly from being rounded down.
  const auto side = [&](double old, std::uint64_t most) {
    return std::max<std::size_t>(1, std::min<std::uint64_t>(old * scale + 1e-6, most));
  };
  const std::size_t width = side(old_width, limits.pixels);
  const std::size_t height = side(old_height, limits.pixels / width);

  Picture small{static_cast<int>(width), static_cast<int>(height),
                std::vector<std::uint8_t>(4 * width * height)};
  for (std::size_t y = 0; y < height; ++y)
    for (std::size_t x = 0; x < width; ++x) {
      const std::size_t left = x * picture.width / width, right = (x + 1) * picture.width / width;
      const std::size_t top = y * picture.height / height, end = (y + 1) * picture.height / height;
      std::array<std::uint64_t, 4> sum{};
      for (std::size_t row = top; row < end; ++row)
        for (std::size_t column = left; column < right; ++column) {
          const std::uint8_t* pixel = &picture.rgba[4 * (row * picture.width + column)];
          for (int c = 0; c < 3; ++c)
            sum[c] += pixel[c] * pixel[3];
          sum[3] += pixel[3];
        }
      std::uint8_t* mean = &small.rgba[4 * (y * width + x)];
      const std::uint64_t count = (right - left) * (end - top);
      for (int c = 0; c < 3; ++c)
        mean[c] = sum[3] == 0 ? 0 : (sum[c] + sum[3] / 2) / sum[3];
      mean[3] = (sum[3] + count / 2) / count;
    }
  return small;
}

}  // namespace clsandbox
