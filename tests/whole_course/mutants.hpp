#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clsandbox::test {

struct Mutant {
  std::string text;
  std::string line;  ///< The changed line, without its indentation and its comment.
};

/// The bracket that closes the one at `open`.
std::size_t closing(std::string_view code, std::size_t open);

/// `code`, which has no comments, with one stretch replaced.
Mutant changed(std::string code, std::size_t at, std::size_t length, std::string_view with);

/// Each way to drop one barrier or guard, change one comparison or index, or confuse two ids.
std::vector<Mutant> mutants_of(const std::string& source);

}  // namespace clsandbox::test
