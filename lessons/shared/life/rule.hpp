#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace clsandbox {

/// A two-state rule on the eight neighbours. Bit n is set if n live neighbours give birth to a
/// dead cell, or let a live one survive. The default is Conway's, B3/S23.
struct LifeRule {
  std::uint32_t birth = 1U << 3U;
  std::uint32_t survival = 1U << 2U | 1U << 3U;

  bool operator==(const LifeRule&) const = default;
};

struct NamedRule {
  std::string_view name;
  std::string_view spelling;
};

/// Well-known rules, Conway's first.
std::span<const NamedRule> named_rules();

/// Reads B3/S23, b3s23, S23/B3, 23/3 (survival first), B234, or a name from named_rules().
/// Throws BadInput, naming the family, for a rule of any other kind.
LifeRule parse_rule(std::string_view text);

/// Such as "B3/S23".
std::string rule_text(LifeRule rule);

/// The start of a piece of someone's file in quotes, safe to print on a terminal.
std::string excerpt(std::string_view text);

}  // namespace clsandbox
