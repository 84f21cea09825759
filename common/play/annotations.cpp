#include "play/annotations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <sstream>

#include "clsandbox/text.hpp"

namespace clsandbox {
namespace {

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(trimmed(text.substr(0, end)));
    text.remove_prefix(end + separator.size());
  }
  parts.push_back(trimmed(text));
  return parts;
}

/// Takes a number from the front of the text, with C's "f" if it has one.
std::optional<double> take_number(std::string_view& text) {
  // Cut at the dots first, or "0..1" would read as "0." and ".1".
  std::istringstream in{std::string(text.substr(0, text.find("..")))};
  double number = 0;
  if (!(in >> number))
    return std::nullopt;
  text.remove_prefix(in.eof() ? in.str().size() : static_cast<std::size_t>(in.tellg()));
  text = trimmed(text.substr(text.starts_with('f') ? 1 : 0));
  return number;
}

bool take(std::string_view& text, std::string_view mark) {
  const bool found = text.starts_with(mark);
  if (found)
    text = trimmed(text.substr(mark.size()));
  return found;
}

std::optional<std::size_t> whole_number(std::string_view text, std::size_t most) {
  const std::optional<double> number = take_number(text);
  if (!number || !text.empty() || *number < 1 || *number > static_cast<double>(most) ||
      *number != std::floor(*number))
    return std::nullopt;
  return static_cast<std::size_t>(*number);
}

Amount amount(std::string_view text, int line) {
  Amount product;
  for (const std::string_view factor : split(text, "*")) {
    if (const auto number = whole_number(factor, max_sketch_elements))
      product.factor *= static_cast<double>(*number);
    else if (!factor.empty() && std::isalpha(static_cast<unsigned char>(factor[0])) != 0)
      product.names.emplace_back(factor);
    else
      throw BadSource(line, fmt::format("\"{}\" is not an amount. Write a whole number from 1 to "
                                        "{}, an integer parameter, or a product such as 4*n.",
                                        text, max_sketch_elements));
  }
  return product;
}

Extent sides(std::string_view text, std::size_t least, std::size_t most, int line) {
  Extent extent;
  const std::vector<std::string_view> parts = split(text, "x");
  for (const std::string_view part : parts)
    if (const auto side = whole_number(part, most))
      extent.push_back(*side);
  if (extent.size() != parts.size() || extent.size() < least || extent.size() > 2)
    throw BadSource(line, fmt::format("\"{}\" is not a size. Write it as 16x8, with sides from 1 "
                                      "to {}.",
                                      text, most));
  return extent;
}

SliderRange slider_range(double low, std::string_view text, const Variable& variable, int line) {
  const std::optional<double> high = take_number(text);
  const std::optional<double> start = take(text, "=") ? take_number(text) : low;
  const bool decimal_comma =
      text.size() > 1 && text[0] == ',' && std::isdigit(static_cast<unsigned char>(text[1])) != 0;
  if (!high || !start || decimal_comma || low >= *high || *start < low || *start > *high)
    throw BadSource(line, fmt::format("The slider for {} needs LOW..HIGH = START, such as "
                                      "0..2.5 = 1, with START between the ends.",
                                      variable.name));
  // By Scalar. A slider holds an int or a float.
  constexpr std::array<double, 10> lowest{0, -128, 0, -32768, 0, -1e9, 0, -1e9, -1e30, -1e30};
  constexpr std::array<double, 10> highest{255, 127, 65535, 32767, 1e9, 1e9, 1e9, 1e9, 1e30, 1e30};
  const auto type = static_cast<std::size_t>(variable.scalar);
  const bool whole =
      std::floor(low) == low && std::floor(*high) == *high && std::floor(*start) == *start;
  if (low < lowest.at(type) || *high > highest.at(type) || (!is_real(variable.scalar) && !whole))
    throw BadSource(line, fmt::format("The slider for {} takes {}numbers from {:g} to {:g}.",
                                      variable.name, is_real(variable.scalar) ? "" : "whole ",
                                      lowest.at(type), highest.at(type)));
  return {low, *high, *start};
}

template <typename T>
void set_once(std::optional<T>& slot, const T& value, const Variable& variable, int line) {
  if (slot && *slot != value)
    throw BadSource(line, fmt::format("This comment on {} differs from an earlier one. Parameters "
                                      "of one name are one thing: describe it once.",
                                      variable.name));
  slot = value;
}

}  // namespace

void annotate(Variable& variable, const Comment& comment) {
  using Kind = Variable::Kind;
  std::string_view text = comment.text;
  const int line = comment.line;
  if (variable.kind == Kind::slider) {
    if (const auto low = take_number(text); low && take(text, ".."))
      set_once(variable.range, slider_range(*low, text, variable, line), variable, line);
  } else if ((variable.kind == Kind::buffer || variable.kind == Kind::local) && take(text, "[")) {
    const std::size_t close = text.find(']');
    if (close == std::string_view::npos)
      throw BadSource(line, fmt::format("The count of {} lacks its ']'.", variable.name));
    set_once(variable.count, amount(text.substr(0, close), line), variable, line);
    text = trimmed(text.substr(close + 1));
    for (const auto& [word, fill] :
         {std::pair{"zeros", Variable::Fill::zeros}, std::pair{"ramp", Variable::Fill::ramp},
          std::pair{"random", Variable::Fill::random}})
      if (text.starts_with(word))
        set_once(variable.fill, fill, variable, line);
  }
}

void apply_directive(const Comment& directive, SketchKernel& kernel, Sketch& sketch) {
  const int line = directive.line;
  for (std::string_view text : split(directive.text, ",")) {
    if (text == "once") {
      kernel.once = true;
    } else if (take(text, "size ")) {
      const Extent size = sides(text, 2, max_sketch_side, line);
      sketch.width = size[0];
      sketch.height = size[1];
    } else if (take(text, "group ")) {
      kernel.group = sides(text, 1, 1024, line);
    } else if (take(text, "repeat ")) {
      kernel.repeat = amount(text, line);
    } else if (take(text, "items ")) {
      kernel.items.clear();
      for (const std::string_view side : split(text, " by "))
        kernel.items.push_back(amount(side, line));
      if (kernel.items.size() > 2)
        throw BadSource(line, "A launch has one or two dimensions: items N, or items W by H.");
    } else {
      throw BadSource(line, fmt::format("\"play: {}\" is not known. There are: size WxH, once, "
                                        "repeat N, items N, items W by H, group N and group WxH.",
                                        text));
    }
  }
}

}  // namespace clsandbox
