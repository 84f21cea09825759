#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "player.hpp"

namespace clsandbox {
namespace {

using Colour = std::array<std::uint8_t, 4>;

constexpr Colour dead{10, 14, 26, 255};
constexpr Colour alive{255, 224, 140, 255};
constexpr Colour wrongly_alive{255, 96, 32, 255};
constexpr Colour wrongly_dead{48, 128, 255, 255};

/// From dead to alive. It rises steeply, so that a lone glider shows from far away.
std::array<Colour, 256> density_colours() {
  std::array<Colour, 256> colours{dead};
  for (std::size_t density = 1; density < colours.size(); ++density) {
    const double share = 0.15 + 0.85 * std::pow(static_cast<double>(density) / 255, 0.7);
    for (std::size_t c = 0; c < 4; ++c)
      colours[density][c] = static_cast<std::uint8_t>(dead[c] + share * (alive[c] - dead[c]));
  }
  return colours;
}

}  // namespace

Image draw_board(const BitBoard& board, const Viewport& viewport, const BitBoard* expected) {
  // A pixel covers a square of 2^shift cells, aligned so that panning does not make it shimmer.
  const Region& region = viewport.region;
  const double cells_per_pixel = std::max(region.width / std::clamp(viewport.width, 1, 4096),
                                          region.height / std::clamp(viewport.height, 1, 4096));
  const int shift = static_cast<int>(std::ceil(std::log2(std::max(1.0, cells_per_pixel))));
  const auto first = [&](double at, int side) {
    return std::clamp(static_cast<int>(at), 0, side - 1) >> shift << shift;
  };
  const int left = first(region.x, board.width());
  const int top = first(region.y, board.height());
  const int right = std::clamp<int>(std::ceil(region.x + region.width), left + 1, board.width());
  const int bottom = std::clamp<int>(std::ceil(region.y + region.height), top + 1, board.height());

  auto picture = std::make_shared<Picture>();
  picture->width = ((right - left - 1) >> shift) + 1;
  picture->height = ((bottom - top - 1) >> shift) + 1;
  picture->rgba.resize(std::size_t{4} * picture->width * picture->height);
  const std::array<Colour, 256> colours = density_colours();
  std::vector<std::uint32_t> counts((std::size_t{32} * board.words_per_row() >> shift) + 1);
  std::uint8_t* pixel = picture->rgba.data();
  for (int y = top; y < bottom; y += 1 << shift) {
    std::fill(counts.begin(), counts.end(), 0);
    for (int row = y; row < std::min(y + (1 << shift), board.height()); ++row) {
      const auto words =
          board.words().subspan(static_cast<std::size_t>(row) * board.words_per_row());
      for (int i = left / 32; i * 32 < right; ++i)
        for (std::uint32_t bits = words[i]; bits != 0; bits &= bits - 1)
          ++counts[(i * 32 + std::countr_zero(bits)) >> shift];
    }
    for (int x = left; x < right; x += 1 << shift, pixel += 4) {
      const std::uint64_t count = counts[x >> shift];
      const Colour* colour = &colours[(count * 255 + (1ULL << 2 * shift) - 1) >> 2 * shift];
      if (expected != nullptr && board.alive(x, y) != expected->alive(x, y))
        colour = board.alive(x, y) ? &wrongly_alive : &wrongly_dead;
      std::memcpy(pixel, colour->data(), 4);
    }
  }

  Image image{.title = LifePlayer::title, .picture = picture};
  image.whole_width = board.width();
  image.whole_height = board.height();
  image.covers = {static_cast<double>(left), static_cast<double>(top),
                  static_cast<double>(std::min(picture->width << shift, board.width() - left)),
                  static_cast<double>(std::min(picture->height << shift, board.height() - top))};
  image.probe = [cells = std::make_shared<const BitBoard>(board)](double at_x, double at_y) {
    const int x = std::clamp(static_cast<int>(at_x), 0, cells->width() - 1);
    const int y = std::clamp(static_cast<int>(at_y), 0, cells->height() - 1);
    int neighbours = cells->alive(x, y) ? -1 : 0;
    for (int dy = -1; dy <= 1; ++dy)
      for (int dx = -1; dx <= 1; ++dx)
        neighbours += cells->alive((x + dx + cells->width()) % cells->width(),
                                   (y + dy + cells->height()) % cells->height());
    return fmt::format("{}; live neighbours: {}", cells->alive(x, y) ? "alive" : "dead",
                       neighbours);
  };
  return image;
}

}  // namespace clsandbox
