#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <clsandbox/files.hpp>
#include "board.hpp"

namespace clsandbox {

/// Large enough for any board that write_rle() saves.
inline constexpr std::uintmax_t largest_pattern_file = 300'000'000;

/// What a pattern file holds.
struct LifePattern {
  /// The smallest rectangle round the live cells; or, on a torus, the whole board.
  BitBoard cells;
  bool torus = false;  ///< The file fixes the size of the board.
  LifeRule rule;
  std::uint64_t generation = 0;
};

/// Reads RLE, plaintext, Life 1.05 or Life 1.06; the first line that is not blank tells which.
/// Throws BadInput, with the line and the cause, for anything that cannot be run as it is meant.
LifePattern parse_pattern(std::string_view text);

/// The same for a file, whose name is added to the message.
LifePattern read_pattern(const fs::path& file);

/// The pattern on a board of `size`. Throws BadInput if it does not fit, or needs another torus.
BitBoard place_pattern(const LifePattern& pattern, BoardSize size);

/// The board as Golly's extended RLE, with its rule, its torus and its generation.
std::string write_rle(const BitBoard& board, LifeRule rule = {}, std::uint64_t generation = 0);

}  // namespace clsandbox
