#include "coursework/statement.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cmath>
#include <cstdlib>

#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"

namespace clsandbox {
namespace {

constexpr double largest_size = 1 << 20;

bool in_name(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

bool starts_number(char c) {
  return (c >= '0' && c <= '9') || c == '.';
}

}  // namespace

Statement::Statement(std::string_view text, std::string place) : place_(std::move(place)) {
  for (std::size_t start = 0, end = 1; start < text.size(); start = end++) {
    const char first = text[start];
    if (first == ' ' || first == '\t')
      continue;
    if (first < ' ' || first > '~')
      fail(fmt::format(
          "column {} holds a character that is not plain ASCII, such as a non-breaking space or a "
          "long dash. Type it again.",
          start + 1));
    const auto in_number = [&](std::size_t i) {
      return text[i] == '.' || ((text[i] == '-' || text[i] == '+') && (text[i - 1] | ' ') == 'e');
    };
    while (end < text.size() && (in_name(first) || starts_number(first)) &&
           (in_name(text[end]) || (starts_number(first) && in_number(end))))
      ++end;
    tokens_.emplace_back(text.substr(start, end - start));
  }
}

void Statement::fail(const std::string& message) const {
  throw BadInput(fmt::format("{}: {}", place_, message));
}

void Statement::fail_to_find(const std::string& wanted) const {
  const auto comma_at = [&](std::size_t i) {
    return i > 0 && i < tokens_.size() - 1 && tokens_[i] == "," &&
           starts_number(tokens_[i - 1][0]) && starts_number(tokens_[i + 1][0]);
  };
  fail(fmt::format("expected {}, but found {}.{}", wanted,
                   at_end() ? "the end of the line" : '"' + tokens_[next_] + '"',
                   comma_at(next_) || comma_at(next_ - 1)
                       ? " Numbers take a decimal point, and no commas in or between them."
                       : ""));
}

bool Statement::take(std::string_view token) {
  const bool found = !at_end() && lower_case(tokens_[next_]) == token;
  next_ += found ? 1 : 0;
  return found;
}

void Statement::expect(std::string_view token) {
  if (!take(token))
    fail_to_find(fmt::format("\"{}\"", token));
}

void Statement::expect_end() const {
  if (!at_end())
    fail_to_find("the end of the line");
}

std::string Statement::name() {
  if (at_end() || !in_name(tokens_[next_][0]) || starts_number(tokens_[next_][0]))
    fail_to_find("a name");
  return tokens_[next_++];
}

double Statement::number() {
  const double sign = take("-") ? -1 : 1;
  if (at_end() || !starts_number(tokens_[next_][0]))
    fail_to_find("a number");
  char* end = nullptr;
  const double value = std::strtod(tokens_[next_].c_str(), &end);
  if (const std::string_view rest = end; (!rest.empty() && rest != "f") || !std::isfinite(value))
    fail_to_find("a number");
  ++next_;
  return sign * value;
}

double Statement::factor(const CaseNumbers& numbers) {
  const bool is_named =
      !at_end() && in_name(tokens_[next_][0]) && !starts_number(tokens_[next_][0]);
  if (is_named && !numbers.contains(tokens_[next_]))
    fail(fmt::format("a case gives no value to {}.", tokens_[next_]));
  const double value = is_named ? numbers.at(name()) : number();
  if (value != std::floor(value))
    fail(fmt::format("a size is made of whole numbers, and {} is not one.", value));
  return value;
}

double Statement::product(const CaseNumbers& numbers) {
  for (double value = factor(numbers);;) {
    if (take("*"))
      value *= factor(numbers);
    else if (take("/"))
      value = std::trunc(value / factor(numbers));
    else
      return value;
  }
}

double Statement::sum(const CaseNumbers& numbers) {
  for (double value = product(numbers);;) {
    if (take("+"))
      value += product(numbers);
    else if (take("-"))
      value -= product(numbers);
    else
      return value;
  }
}

std::vector<std::size_t> Statement::sizes(const CaseNumbers& numbers) {
  std::vector<std::size_t> sides;
  do {
    const double side = sum(numbers);
    if (!(side >= 1 && side <= largest_size))
      fail(fmt::format("a size comes to {}, but must be from 1 to {}.", side, largest_size));
    sides.push_back(static_cast<std::size_t>(side));
  } while (sides.size() < 3 && take("by"));
  return sides;
}

}  // namespace clsandbox
