#pragma once

// Where the Life lessons keep boards: the shipped patterns, and the learner's saved ones.

#include <optional>
#include <string>
#include <vector>

#include "pattern.hpp"

namespace clsandbox {

/// In alphabetical order, with spaces between their words.
std::vector<std::string> shipped_pattern_names();
fs::path shipped_pattern(std::string name);

/// Saves under the next free number, so that no board is ever overwritten.
fs::path save_board(const fs::path& workspace, const BitBoard& board, LifeRule rule,
                    std::uint64_t generation);
std::optional<fs::path> last_saved_board(const fs::path& workspace);

}  // namespace clsandbox
