#pragma once

// How the steps' results are shown. Nothing here is needed to use OpenCL.

#include <algorithm>
#include <clsandbox/lesson.hpp>
#include <cmath>

#include "host.hpp"
#include "layouts.hpp"

namespace lesson {

using namespace clsandbox;
using namespace image_formats;

inline std::shared_ptr<const Picture> picture_of(Size size, Bytes rgba) {
  return std::make_shared<const Picture>(
      Picture{static_cast<int>(size.width), static_cast<int>(size.height), std::move(rgba)});
}

/// Three rows of memory, from the byte `first` of row `top` on. Bytes past `used` are padding.
inline Cells bytes_view(const std::string& title, const Surface& memory, int first, int top) {
  const int used = memory.width * memory.bytes_per_pixel;
  const int end = std::min(first + 12, memory.pitch);
  Cells cells{.title = title,
              .columns = static_cast<std::size_t>(end - first),
              .group = static_cast<std::size_t>(memory.bytes_per_pixel)};
  for (int y = top; y < std::min(top + 3, memory.height); ++y)
    for (int i = first; i < end; ++i) {
      const std::uint8_t byte = memory.bytes[static_cast<std::size_t>(y) * memory.pitch + i];
      cells.values.push_back(byte);
      cells.labels.push_back(i < used ? std::to_string(byte) : "pad");
      cells.tones.push_back(i < used ? Tone::plain : Tone::accent);
    }
  return cells;
}

/// Up to 3 by 3 pixels.
inline std::shared_ptr<const Picture> corner_of(const Picture& picture, int x, int y) {
  const Size size{std::min<std::size_t>(picture.width, 3),
                  std::min<std::size_t>(picture.height, 3)};
  Bytes rgba;
  for (std::size_t row = y; row < y + size.height; ++row) {
    const std::uint8_t* first = &picture.rgba[4 * (row * picture.width + x)];
    rgba.insert(rgba.end(), first, first + 4 * size.width);
  }
  return picture_of(size, std::move(rgba));
}

/// Draws the numbers that a kernel read, opaque, and lets the probe show them as they are.
inline Image seen_view(Size size, std::vector<float> seen, float full) {
  Bytes rgba(seen.size(), 255);
  for (std::size_t i = 0; i < seen.size(); ++i)
    if (i % 4 != 3)
      rgba[i] = std::lround(255 * std::fmin(std::fmax(seen[i] / full, 0.0F), 1.0F));
  Image view{"What the device makes of it", picture_of(size, std::move(rgba))};
  view.probe = [size, values = std::make_shared<const std::vector<float>>(std::move(seen))](
                   double x, double y) {
    const auto within = [](double at, std::size_t count) {
      return std::min(static_cast<std::size_t>(std::max(at, 0.0)), count - 1);
    };
    const float* p = &(*values)[4 * (within(y, size.height) * size.width + within(x, size.width))];
    return fmt::format("the kernel reads ({:.4g}, {:.4g}, {:.4g}, {:.4g})", p[0], p[1], p[2], p[3]);
  };
  return view;
}

/// The top half is opaque, so that a transparent colour can be seen too.
inline Image swatch(const std::string& title, const Bytes& colour) {
  constexpr std::size_t side = 64;
  Bytes rgba(4 * side * side);
  for (std::size_t i = 0; i < rgba.size(); ++i)
    rgba[i] = i % 4 == 3 && i < rgba.size() / 2 ? 255 : colour[i % 4];
  return {title, picture_of({side, side}, std::move(rgba))};
}

/// `across` and `down` are percentages.
inline void show_pixels(Stage& s, const std::shared_ptr<const Picture>& picture,
                        const std::shared_ptr<const Picture>& result, int across, int down) {
  const int x = std::max(picture->width - 3, 0) * across / 100;
  const int y = std::max(picture->height - 3, 0) * down / 100;
  s.show(Image{"out: what the kernel wrote", result}, {.height = 2.5});
  s.show(Image{"in", picture});
  s.beside(Image{fmt::format("in, from ({}, {})", x, y), corner_of(*picture, x, y)});
  s.show(bytes_view("The bytes of those pixels: R G B A, R G B A...",
                    {picture->width, picture->height, 4, 4 * picture->width, {}, picture->rgba},
                    4 * x, y));
}

inline void show_memory(Stage& s, const fs::path& path,
                        const std::shared_ptr<const Picture>& picture, const Surface& memory,
                        int down) {
  const int used = memory.width * memory.bytes_per_pixel;
  const int top = std::max(memory.height - 3, 0) * down / 100;

  s.show(Image{path.filename().string(), picture});
  s.show(
      Note{fmt::format("A pixel is `{}`. A row is {} x {} = **{} bytes**, and the pitch is "
                       "**{}**, which leaves **{}** of padding.{}",
                       memory.channels, memory.width, memory.bytes_per_pixel, used, memory.pitch,
                       memory.pitch - used,
                       (memory.width > memory.height) != (picture->width > picture->height)
                           ? " The photo is stored on its side."
                           : "")});
  s.show(bytes_view(fmt::format("The end of row {} and the next ones", top), memory,
                    std::max(memory.pitch - 12, 0), top));
}

inline void show_description(Stage& s, const Experiment& e, std::size_t true_pitch,
                             std::size_t pitch) {
  s.show(Table{"",
               {"", "order", "type", "bytes a pixel", "pitch"},
               {{"in memory", e.channels == 3 ? "R G B" : "R G B A", "8 bits",
                 std::to_string(e.channels), std::to_string(true_pitch)},
                {"as told", e.order.name, e.type.name, std::to_string(e.pixel_bytes()),
                 std::to_string(pitch)}}});
}

inline void show_word(Stage& s, cl_uint word, const Bytes& b, bool little) {
  s.show(Note{fmt::format("The kernel wrote the number `0x{:08X}`. This device is **{}-endian**.",
                          word, little ? "little" : "big")});
  Cells memory{"Its bytes, from the lowest address up", numbers(b)};
  for (const std::uint8_t byte : b)
    memory.labels.push_back(fmt::format("{:02X}", byte));
  s.show(memory);
  s.show(swatch("Read as CL_RGBA", {b[0], b[1], b[2], b[3]}));
  s.beside(swatch("Read as CL_BGRA", {b[2], b[1], b[0], b[3]}));
}

}  // namespace lesson
