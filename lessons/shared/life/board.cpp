#include "board.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <random>

#include <clsandbox/failure.hpp>

namespace clsandbox {

std::string size_text(BoardSize size) {
  return fmt::format("{}x{}", size.width, size.height);
}

BoardSize parse_board_size(std::string_view text, int largest_side) {
  const auto side = [&](std::string_view digits) {
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos)
      throw BadInput(fmt::format("{} is not a board size. Give width and height, as in 640x480.",
                                 excerpt(text)));
    int value = 0;  // Stays 0 if the number overflows.
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (value < smallest_board_side || value > largest_side)
      throw BadInput(fmt::format("The board size {} is past the limit: a side has {} to {} cells.",
                                 excerpt(text), smallest_board_side, largest_side));
    return value;
  };
  const std::size_t cross = text.find_first_of("xX");
  const int height = side(cross == std::string_view::npos ? "" : text.substr(cross + 1));
  return {side(text.substr(0, cross)), height};
}

BitBoard::BitBoard(BoardSize size)
    : size_(size), words_(static_cast<std::size_t>(words_per_row()) * size.height) {}

BitBoard::BitBoard(BoardSize size, std::span<const std::uint8_t> cells) : BitBoard(size) {
  const std::uint8_t* cell = cells.data();
  std::uint32_t* word = words_.data();
  for (int y = 0; y < size.height; ++y)
    for (int x = 0; x < size.width; x += 32) {
      std::uint32_t bits = 0;
      for (int bit = 0, count = std::min(32, size.width - x); bit < count; ++bit)
        bits |= static_cast<std::uint32_t>(*cell++ != 0) << bit;
      *word++ = bits;
    }
}

void BitBoard::clear_padding() {
  if (width() % 32 == 0)
    return;
  for (int y = 0; y < height(); ++y)
    words_[index(width() - 1, y)] &= (1U << width() % 32) - 1;
}

void BitBoard::stamp(const BitBoard& cells, int left, int top) {
  left = left % width() + width();
  top = top % height() + height();
  for (int y = 0; y < cells.height(); ++y)
    for (int x = 0; x < cells.width(); x += 32)
      for (std::uint32_t bits = cells.words_[cells.index(x, y)]; bits != 0; bits &= bits - 1)
        set((left + x + std::countr_zero(bits)) % width(), (top + y) % height());
}

std::uint64_t BitBoard::population() const {
  // Without a popcount instruction std::popcount is a call, while this vectorises.
  std::uint64_t count = 0;
  for (std::uint32_t word : words_) {
    word -= word >> 1U & 0x55555555U;
    word = (word & 0x33333333U) + (word >> 2U & 0x33333333U);
    count += ((word + (word >> 4U)) & 0x0F0F0F0FU) * 0x01010101U >> 24U;
  }
  return count;
}

std::vector<std::uint8_t> BitBoard::bytes() const {
  std::vector<std::uint8_t> cells(size_.cells());
  std::uint8_t* cell = cells.data();
  const std::uint32_t* word = words_.data();
  const BoardSize size = size_;
  for (int y = 0; y < size.height; ++y)
    for (int x = 0; x < size.width; x += 32) {
      const std::uint32_t bits = *word++;
      for (int bit = 0, count = std::min(32, size.width - x); bit < count; ++bit)
        *cell++ = bits >> bit & 1U;
    }
  return cells;
}

BitBoard random_soup(BoardSize size, std::uint64_t seed) {
  BitBoard board(size);
  std::mt19937_64 random(seed);
  for (std::uint32_t& word : board.words())
    word = static_cast<std::uint32_t>(random());
  board.clear_padding();
  return board;
}

BitBoard centred(const BitBoard& cells, BoardSize size) {
  if (cells.width() > size.width || cells.height() > size.height)
    throw BadInput(fmt::format(
        "The pattern is {}x{} cells and does not fit a board of {}x{}. Choose a larger board.",
        cells.width(), cells.height(), size.width, size.height));
  BitBoard board(size);
  board.stamp(cells, (size.width - cells.width()) / 2, (size.height - cells.height()) / 2);
  return board;
}

BitBoard reference_life(const BitBoard& board, std::uint64_t generations, LifeRule rule) {
  const std::size_t width = board.width();
  const std::size_t height = board.height();
  std::vector<std::uint8_t> now = board.bytes();
  std::vector<std::uint8_t> next(now.size());
  for (std::uint64_t generation = 0; generation < generations; ++generation) {
    for (std::size_t y = 0; y < height; ++y) {
      const std::uint8_t* above = &now[(y + height - 1) % height * width];
      const std::uint8_t* row = &now[y * width];
      const std::uint8_t* below = &now[(y + 1) % height * width];
      std::uint8_t* result = &next[y * width];
      for (std::size_t x = 0; x < width; ++x) {
        const std::size_t left = x == 0 ? width - 1 : x - 1;
        const std::size_t right = x + 1 == width ? 0 : x + 1;
        const unsigned neighbours = above[left] + above[x] + above[right] + row[left] + row[right] +
                                    below[left] + below[x] + below[right];
        result[x] = (row[x] != 0 ? rule.survival : rule.birth) >> neighbours & 1U;
      }
    }
    now.swap(next);
  }
  return {board.size(), now};
}

}  // namespace clsandbox
