#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rule.hpp"

namespace clsandbox {

/// The sides of a board that a user or a file may ask for. Below 3, a cell is its own neighbour.
inline constexpr int smallest_board_side = 3;
inline constexpr int largest_board_side = 16384;

struct BoardSize {
  int width = 0;
  int height = 0;

  std::size_t cells() const { return static_cast<std::size_t>(width) * height; }
  bool operator==(const BoardSize&) const = default;
};

/// Reads "640x480". Throws BadInput for other text, or a side outside the limits.
BoardSize parse_board_size(std::string_view text, int largest_side = largest_board_side);
std::string size_text(BoardSize size);

/// A bit per cell. Cell x of a row is bit x % 32 of its word x / 32. Each row is padded to whole
/// words, and whoever writes through words() must leave the padding zero.
class BitBoard {
 public:
  BitBoard() = default;
  explicit BitBoard(BoardSize size);
  /// From a byte per cell, row by row. Any byte but 0 is alive.
  BitBoard(BoardSize size, std::span<const std::uint8_t> cells);

  BoardSize size() const { return size_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }
  int words_per_row() const { return (size_.width + 31) / 32; }
  std::span<std::uint32_t> words() { return words_; }
  std::span<const std::uint32_t> words() const { return words_; }

  bool alive(int x, int y) const { return (words_[index(x, y)] >> (x & 31) & 1U) != 0; }
  void set(int x, int y, bool alive = true) {
    std::uint32_t& word = words_[index(x, y)];
    const std::uint32_t bit = 1U << (x & 31);
    word = alive ? word | bit : word & ~bit;
  }

  /// Zeroes the bits past the end of each row.
  void clear_padding();
  /// Adds the live cells of `cells`, with its corner at (left, top), wrapping round the edges.
  void stamp(const BitBoard& cells, int left, int top);

  std::uint64_t population() const;
  /// A byte per cell, 0 or 1, row by row and without padding.
  std::vector<std::uint8_t> bytes() const;

  bool operator==(const BitBoard&) const = default;

 private:
  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * words_per_row() + (x >> 5);
  }

  BoardSize size_;
  std::vector<std::uint32_t> words_;
};

/// Each cell is alive with probability one half. A seed gives the same board on every machine.
BitBoard random_soup(BoardSize size, std::uint64_t seed);

/// `cells` in the middle of an empty board. Throws BadInput if they do not fit.
BitBoard centred(const BitBoard& cells, BoardSize size);

/// The plain reference: counts each cell's neighbours one by one, on a torus.
BitBoard reference_life(const BitBoard& board, std::uint64_t generations = 1, LifeRule rule = {});

}  // namespace clsandbox
