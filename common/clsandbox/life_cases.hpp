#pragma once

// The boards and the reference that the two Life lessons share.

#include <array>

#include "clsandbox/building_cases.hpp"

namespace clsandbox {

/// A byte a cell. A larger board has a crowded and a sparse stretch, so that living and dead cells
/// both meet every number of neighbours.
inline Bytes random_board(const GridSize& size) {
  Random random = size.random();
  if (size.draw != Draw::ordinary)
    return random.integers<std::uint8_t>(size.cells(), 0, 1, size.draw);
  Bytes board = random.cells(size.cells(), 0.4);
  if (board.size() >= 100)
    for (std::size_t i = board.size() / 8; i < board.size() / 2; ++i) {
      board[i] = random.chance(0.82) ? 1 : 0;
      board[i + board.size() * 3 / 8] = random.chance(0.15) ? 1 : 0;
    }
  // A thin board's far seam is three cells long, so chance alone may hide a wrong wrap. A live line
  // at the end, between dead ones, shows it on both sides.
  if (size.device_only && std::min(size.width, size.height) == 3)
    for (std::size_t i = 0; i < board.size(); ++i) {
      const std::size_t line = size.width == 3 ? i / 3 : i % size.width;
      if (const std::size_t last = board.size() / 3 - 1; line < 2 || line + 1 >= last)
        board[i] = line == last ? 1 : 0;
    }
  return board;
}

/// The indices of the 3×3 cells around cell (x, y) of a torus, itself among them.
inline std::array<std::size_t, 9> block_on_torus(std::size_t x, std::size_t y, std::size_t width,
                                                 std::size_t height) {
  const std::size_t left = (x == 0 ? width : x) - 1, right = x + 1 == width ? 0 : x + 1;
  const std::size_t above = ((y == 0 ? height : y) - 1) * width, row = y * width;
  const std::size_t below = y + 1 == height ? 0 : row + width;
  return {above + left, above + x,    above + right, row + left,   row + x,
          row + right,  below + left, below + x,     below + right};
}

/// One generation of B3/S23 on a torus.
inline Bytes next_generation(const Bytes& now, std::size_t width, std::size_t height) {
  Bytes next(now.size());
  for (std::size_t y = 0; y < height; ++y)
    for (std::size_t x = 0; x < width; ++x) {
      int block = 0;
      for (const std::size_t cell : block_on_torus(x, y, width, height))
        block += now[cell];
      next[y * width + x] = block == 3 || (block == 4 && now[y * width + x] != 0) ? 1 : 0;
    }
  return next;
}

}  // namespace clsandbox
