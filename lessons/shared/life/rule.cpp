#include "rule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include <clsandbox/failure.hpp>
#include <clsandbox/text.hpp>

namespace clsandbox {
namespace {

constexpr std::array<NamedRule, 8> rules{{{"Life", "B3/S23"},
                                          {"HighLife", "B36/S23"},
                                          {"Day & Night", "B3678/S34678"},
                                          {"Seeds", "B2/S"},
                                          {"Maze", "B3/S12345"},
                                          {"Coral", "B3/S45678"},
                                          {"Diamoeba", "B35678/S5678"},
                                          {"Replicator", "B1357/S1357"}}};

/// Lower case, without blanks.
std::string squeezed(std::string_view text) {
  std::string result = lower_case(text);
  std::erase_if(result, [](char c) { return c == ' ' || c == '\t'; });
  return result;
}

/// A rule has two halves. Each may start with its letter, and one letter settles both.
std::optional<LifeRule> read_halves(std::string_view text) {
  std::size_t split = text.find_first_of("/_");
  const bool separated = split != std::string_view::npos;
  if (!separated)
    split = std::min(text.find_first_of("bs", 1), text.size());
  std::string_view survival = text.substr(0, split);
  std::string_view birth = text.substr(split + (separated ? 1 : 0));
  if (!separated && !survival.starts_with('b') && !survival.starts_with('s'))
    return std::nullopt;
  if (survival.starts_with('b') || birth.starts_with('s'))
    std::swap(survival, birth);

  const auto counts = [](std::string_view half, char letter) -> std::optional<std::uint32_t> {
    std::uint32_t bits = 0;
    for (const char digit : half.substr(half.starts_with(letter) ? 1 : 0)) {
      if (digit < '0' || digit > '8')
        return std::nullopt;
      bits |= 1U << static_cast<unsigned>(digit - '0');
    }
    return bits;
  };
  const auto born = counts(birth, 'b');
  const auto survives = counts(survival, 's');
  if (!born || !survives)
    return std::nullopt;
  return LifeRule{*born, *survives};
}

/// What a rule is, given that it is not one of ours.
std::string_view family(std::string_view text) {
  const auto made_of = [&](std::string_view letters) {
    return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
  };
  const bool shortened = text.size() > 1 && read_halves(text.substr(0, text.size() - 1));
  if (shortened && text.ends_with('h'))
    return "a rule for a hexagonal grid";
  if (shortened && text.ends_with('v'))
    return "a rule for the von Neumann neighbourhood of four cells";
  if (std::count(text.begin(), text.end(), '/') == 2)
    return "a Generations rule, with more than two states";
  if (text.starts_with('r') && text.find(',') != std::string_view::npos)
    return "a Larger than Life rule, with a wider neighbourhood";
  if (text.starts_with("map"))
    return "a MAP rule, which tells every arrangement of neighbours apart";
  if (text.starts_with('w') && made_of("w0123456789"))
    return "a one-dimensional Wolfram rule";
  if (made_of("bs/0123456789") && text.find('9') != std::string_view::npos)
    return "impossible, as a cell has only eight neighbours";
  if (made_of("bs/012345678-aceijknqrtwyz") && text.find_first_of("12345678") < text.size() &&
      !made_of("bs/012345678"))
    return "an isotropic non-totalistic rule, which depends on where the neighbours are";
  return "not a rule that this sandbox knows";
}

}  // namespace

std::span<const NamedRule> named_rules() {
  return rules;
}

LifeRule parse_rule(std::string_view text) {
  std::string spelling = squeezed(trimmed(text));
  for (const NamedRule& named : rules)
    if (spelling == squeezed(named.name))
      spelling = squeezed(named.spelling);
  const std::optional<LifeRule> rule = read_halves(spelling);
  if (!rule)
    throw BadInput(fmt::format(
        "The rule {} is {}. Only two-state rules that count the eight neighbours can run here, "
        "such as B3/S23 or B36/S23.",
        excerpt(text), family(spelling)));
  // Golly runs these inverted on every other generation, so no two programs show the same cells.
  if ((rule->birth & 1U) != 0)
    throw BadInput(
        fmt::format("The rule {} is a B0 rule, in which all of empty space comes alive at once. "
                    "Those cannot run here: leave the 0 out of the births.",
                    excerpt(text)));
  return *rule;
}

std::string rule_text(LifeRule rule) {
  const auto digits = [](std::uint32_t bits) {
    std::string text;
    for (unsigned count = 0; count <= 8; ++count)
      if ((bits >> count & 1U) != 0)
        text += static_cast<char>('0' + count);
    return text;
  };
  return fmt::format("B{}/S{}", digits(rule.birth), digits(rule.survival));
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string result = "\"";
  for (const char c : text.substr(0, longest))
    if (c >= ' ' && c <= '~')
      result += c;
    else
      result += fmt::format("\\x{:02X}", static_cast<unsigned char>(c));
  return result + (text.size() > longest ? "...\"" : "\"");
}

}  // namespace clsandbox
