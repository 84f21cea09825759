#include "check/explaining/value_origin.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "check/explaining/fault_messages.hpp"
#include "job/elements.hpp"

namespace clsandbox {
namespace {

constexpr std::size_t most_numbers = 24;  ///< Of one input.
constexpr std::size_t line_length = 72;

/// "3", or "(1, 2.5)".
std::string tuple_text(const std::vector<double>& numbers, bool whole) {
  std::string text;
  for (const double number : numbers)
    text += (text.empty() ? "" : ", ") + (whole && number == std::floor(number)
                                              ? fmt::format("{:.0f}", number)
                                              : fmt::format("{:.7g}", number));
  return numbers.size() == 1 ? text : fmt::format("({})", text);
}

/// Elements of one input, by their first cell.
using Elements = std::map<std::size_t, std::vector<double>>;

std::string elements_text(const Array& array, const Elements& elements, std::size_t in_all) {
  const bool image = array.space == Space::image;
  std::string text = image ? array.name + ": " : "";
  std::size_t shown = 0;
  for (const auto& [cell, values] : elements) {
    if (shown != 0 && (shown + 1) * std::max<std::size_t>(values.size(), 2) > most_numbers)
      break;
    const std::string name =
        image ? fmt::format("pixel ({}, {})", cell % array.columns, cell / array.columns)
              : cell_name(array, static_cast<std::int64_t>(cell));
    const std::string element =
        fmt::format("{} = {}", name, tuple_text(values, !image && !is_real(array.type)));
    if (shown++ != 0)
      text += text.size() - (text.rfind('\n') + 1) + element.size() > line_length ? ",\n  " : ", ";
    text += element;
  }
  return shown < in_all ? fmt::format("{}, and {} more", text, in_all - shown) : text;
}

/// As the kernel sees them: a byte of a UNORM image is a fraction.
std::vector<double> input_values(const Argument& argument, std::size_t cell, std::size_t cells) {
  const auto* image = std::get_if<ImageArgument>(&argument.what);
  const auto* buffer = std::get_if<BufferArgument>(&argument.what);
  const Scalar type = image != nullptr ? channel_type(image->type) : buffer->type;
  const Bytes& bytes = image != nullptr ? image->contents : buffer->contents;
  const std::size_t channels = image != nullptr ? 4 : 1;
  std::vector<double> values;
  for (std::size_t i = cell * channels; i < (cell + cells) * channels; ++i) {
    const std::optional<Scalar> scalar = scalar_at(type, layout_of(argument), i);
    if (!scalar)
      continue;
    const double number = number_at(&bytes.at(i * size_of(type)), *scalar);
    const bool fraction = image != nullptr && image->type == ImageType::unorm_int8;
    values.push_back(fraction ? std::round(number / 0.255) / 1000 : number);
  }
  return values;
}

bool has_contents(const Array& array) {
  return array.is_argument && array.cells != 0 && array.space != Space::local &&
         array.role != Role::output;
}

std::string inputs_used(const Case& wanted, const Replay& replay, std::size_t argument,
                        std::size_t cell) {
  const auto store =
      replay.writer(argument, 0, static_cast<std::int64_t>(cell), replay.phases.size() - 1);
  if (!store || !replay.cut.empty())
    return {};
  std::map<std::size_t, Elements> used;
  for (const std::size_t step : replay.ancestry(*store))
    if (const ReplayAccess& read = replay.accesses[step]; read.touch != Touch::write &&
                                                          !read.written_by && !read.outside &&
                                                          has_contents(replay.arrays[read.array])) {
      const auto first = static_cast<std::size_t>(read.cell);
      used[read.array][first] = input_values(wanted.arguments[read.array], first, read.cells);
    }
  std::string text;
  for (const auto& [array, elements] : used)
    text += fmt::format("\n  {}", elements_text(replay.arrays[array], elements, elements.size()));
  return text;
}

std::string inputs_given(const Outcome& outcome, const Compared& output, std::size_t cell) {
  std::string text;
  for (std::size_t index = 0; index < outcome.wanted->arguments.size(); ++index) {
    const Array& array = outcome.ran.seen.arrays.at(index);
    if (!has_contents(array))
      continue;
    const std::size_t count = array.cells / array.lanes;
    const bool matches = count == output.cells() / output.lanes && array.cells > most_numbers / 4;
    const std::size_t first = matches ? cell / output.lanes : 0;
    Elements elements;
    for (std::size_t i = first; i < std::min(count, first + (matches ? 1 : most_numbers)); ++i)
      elements[i * array.lanes] =
          input_values(outcome.wanted->arguments[index], i * array.lanes, array.lanes);
    text += fmt::format("\n  {}", elements_text(array, elements, count));
  }
  return text;
}

std::string numbers_given(const Case& wanted) {
  std::string text;
  for (const Argument& argument : wanted.arguments)
    if (const auto* value = std::get_if<ValueArgument>(&argument.what)) {
      text += fmt::format(
          "{}{} = {}", text.empty() ? "\n  " : ", ", argument.name,
          tuple_text(numbers_in(value->bytes, value->type, value->layout), !is_real(value->type)));
    }
  return text;
}

}  // namespace

std::string value_origin(const Outcome& outcome, const Compared& output, std::size_t cell,
                         const std::optional<Replay>& replay) {
  const Case& wanted = *outcome.wanted;
  const std::string used = replay ? inputs_used(wanted, *replay, output.argument, cell) : "";
  const std::string lines =
      (used.empty() ? inputs_given(outcome, output, cell) : used) + numbers_given(wanted);
  if (lines.empty())
    return {};
  return (used.empty() ? "The inputs were" : "It came from") + lines;
}

}  // namespace clsandbox
