#include "clsandbox/building_cases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace clsandbox {

// SplitMix64.
std::uint32_t Random::bits() {
  std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
  mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9;
  mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EB;
  return static_cast<std::uint32_t>((mixed ^ (mixed >> 31U)) >> 32U);
}

std::int64_t Random::integer(std::int64_t low, std::int64_t high) {
  const std::uint64_t upper = bits();
  const std::uint64_t wide = upper << 32U | bits();
  return low + static_cast<std::int64_t>(wide % (static_cast<std::uint64_t>(high - low) + 1));
}

float Random::between(float low, float high) {
  // The product is exact in a double, so a fused multiply-add cannot change the result.
  const double fraction = (bits() >> 8U) * 0x1p-24;
  return static_cast<float>(low + static_cast<double>(high - low) * fraction);
}

bool Random::chance(double probability) {
  return bits() * 0x1p-32 < probability;
}

std::vector<float> Random::floats(std::size_t count) {
  std::vector<float> values = floats(count, 0.25F, 2);
  for (float& each : values)
    each = chance(0.35) ? -each : each;
  return values;
}

std::vector<float> Random::floats(std::size_t count, float low, float high) {
  std::vector<float> values(count);
  for (float& each : values)
    each = between(low, high);
  return values;
}

std::vector<std::uint8_t> Random::bytes(std::size_t count) {
  return integers<std::uint8_t>(count, 0, 255);
}

std::vector<std::uint8_t> Random::cells(std::size_t count, double density) {
  std::vector<std::uint8_t> values(count);
  for (std::uint8_t& each : values)
    each = chance(density) ? 1 : 0;
  return values;
}

float Random::next_float(std::size_t index, float last, float limit, Draw draw) {
  const float size = between(0.25F, 2);
  const float ordinary = chance(0.35) ? -size : size;
  switch (draw) {
    case Draw::ordinary:
      break;
    case Draw::ties: {
      // No denormal and no -0, on which devices may differ.
      const float next_up = last == 0 ? 1 : std::nextafter(last, limit);
      const auto whole = static_cast<float>(integer(-2, 3));
      return std::array{last, last, 0.0F, 0.0F, 0 - last, next_up, whole, ordinary}[bits() % 8];
    }
    case Draw::tiny:
      // A kernel that may get huge values multiplies none, so its tiny ones can be smaller too.
      return ordinary * (limit > 1e30F ? 0x1p-100F : 0x1p-40F);
    case Draw::ends:
      if (index < 2)
        return index == 0 ? limit : -limit;
      return std::ldexp(ordinary, static_cast<int>(integer(0, std::ilogb(limit) - 1)));
    case Draw::lowest:
      return between(-limit, -limit / 2);
    case Draw::highest:
      return between(limit / 2, limit);
  }
  return ordinary;
}

std::vector<float> Random::floats(std::size_t count, Draw draw, float limit) {
  if (draw == Draw::ordinary)
    return floats(count);
  std::vector<float> values(count);
  for (std::size_t i = 0; i < count; ++i)
    values[i] = next_float(i, i == 0 ? 1 : values[i - 1], limit, draw);
  // Long enough for a whole group to see nothing else.
  if (draw == Draw::ties)
    std::fill_n(values.data() + count / 2, count / 3, 0.0F);
  return values;
}

std::int64_t Random::next_integer(std::size_t index, std::int64_t last, std::int64_t low,
                                  std::int64_t high, Draw draw) {
  const std::int64_t any = integer(low, high);
  // A signed type of the same width turns negative just past this.
  const std::int64_t middle = low + (high - low) / 2;
  switch (draw) {
    case Draw::ordinary:
      break;
    case Draw::ties:
      return std::clamp(std::array{last, last, last, last - 1, last + 1, low, low, any}[bits() % 8],
                        low, high);
    case Draw::tiny:
      return integer(low, std::min(high, low + 9));
    case Draw::ends:
      if (index < 2)
        return index == 0 ? middle + 1 : high;
      return std::array{low, low, low + 1, middle, middle + 1, high - 1, high, high}[bits() % 8];
    case Draw::lowest:
      return low;
    case Draw::highest:
      return high;
  }
  return any;
}

Bytes Random::pixels(std::size_t count, Draw draw) {
  if (draw != Draw::ties)
    return integers<std::uint8_t>(4 * count, 0, 255, draw);
  Bytes rgba;
  for (std::size_t stretch = 0; rgba.size() < 4 * count; ++stretch) {
    const Bytes any = bytes(3);
    const std::array<std::array<std::uint8_t, 4>, 6> kinds{{{any[0], any[1], any[2], 255},
                                                            {0, 0, 0, 255},
                                                            {any[0], any[1], any[2], 0},
                                                            {255, 255, 255, any[0]},
                                                            {any[0], any[0], any[0], 255},
                                                            {0, 0, 0, 0}}};
    const auto& pixel = kinds[stretch % kinds.size()];
    for (std::int64_t length = integer(1, 9); length > 0; --length)
      rgba.insert(rgba.end(), pixel.begin(), pixel.end());
  }
  rgba.resize(4 * count);
  return rgba;
}

Tolerance relative_to_largest(const std::vector<float>& values, double fraction) {
  const auto [lowest, highest] = std::ranges::minmax(values);
  return {std::max(-lowest, highest) * fraction};
}

Tolerance relative(const std::vector<float>& expected, double fraction, double floor) {
  Tolerance allowed;
  allowed.reserve(expected.size());
  for (const float each : expected)
    allowed.push_back(std::max(std::abs(each) * fraction, floor));
  return allowed;
}

void Sums::add(std::size_t index, double term) {
  Sum& sum = sums_.at(index);
  sum.total += term;
  sum.magnitude += std::abs(term);
  sum.terms += 1;
}

std::vector<float> Sums::values() const {
  std::vector<float> totals;
  totals.reserve(sums_.size());
  for (const Sum& sum : sums_)
    totals.push_back(static_cast<float>(sum.total));
  return totals;
}

Tolerance Sums::tolerance() const {
  // Each addition rounds a partial sum that is no larger than the sum of the terms' sizes. The
  // eight spare roundings are for working out a term.
  Tolerance allowed;
  allowed.reserve(sums_.size());
  for (const Sum& sum : sums_)
    allowed.push_back((sum.terms + 8) * sum.magnitude * 0x1p-24);
  return allowed;
}

Argument output(const std::string& name, const Sums& sums, std::size_t columns) {
  return output(name, sums.values(), sums.tolerance(), columns);
}

Argument as_structures(Argument of_bytes, StructLayout layout) {
  auto* buffer = std::get_if<BufferArgument>(&of_bytes.what);
  (buffer != nullptr ? buffer->layout : std::get<ValueArgument>(of_bytes.what).layout) =
      std::move(layout);
  return of_bytes;
}

Argument uint_value(const std::string& name, std::size_t number) {
  return value(name, static_cast<std::uint32_t>(number));
}

Argument int_value(const std::string& name, std::int64_t number) {
  return value(name, static_cast<std::int32_t>(number));
}

Argument input_image(const std::string& name, std::size_t width, std::size_t height,
                     const Bytes& pixels, ImageType type) {
  return {name, ImageArgument{type, Role::input, width, height, pixels}};
}

Argument input_image(const std::string& name, std::size_t width, std::size_t height,
                     const std::vector<float>& pixels) {
  return input_image(name, width, height, bytes_of(pixels), ImageType::float32);
}

Argument output_image(const std::string& name, std::size_t width, std::size_t height,
                      const std::vector<float>& expected, const Tolerance& tolerance,
                      ImageType type) {
  return {name,
          ImageArgument{type, Role::output, width, height, {}, {bytes_of(expected), tolerance}}};
}

Argument sampler(const std::string& name, const SamplerArgument& settings) {
  return {name, settings};
}

std::string draw_remark(Draw draw) {
  constexpr std::array remarks{"",
                               ", zeros and ties",
                               ", tiny values",
                               ", extreme values",
                               ", the lowest values",
                               ", the highest values"};
  return remarks.at(static_cast<std::size_t>(draw));
}

Case ListSize::run(const std::string& kernel, std::vector<Argument> arguments) const {
  return {.label = fmt::format("n = {}, groups of {}{}", n, group, draw_remark(draw)),
          .arguments = std::move(arguments),
          .launches = {{kernel, {n}, {group}}},
          .device_only = device_only};
}

Case GridSize::run(const std::string& kernel, std::vector<Argument> arguments) const {
  return {.label = fmt::format("{}×{}, groups of {}×{}{}", width, height, group_width, group_height,
                               draw_remark(draw)),
          .arguments = std::move(arguments),
          .launches = {{kernel, {width, height}, {group_width, group_height}}},
          .device_only = device_only};
}

std::vector<ListSize> list_sizes(Groups groups) {
  std::vector<ListSize> sizes{{1, 1},   {1, 4},    {3, 2},     {5, 4},     {6, 1},
                              {10, 3},  {16, 8},   {23, 16},   {47, 7},    {65, 64},
                              {98, 32}, {131, 96}, {211, 128}, {499, 256}, {70001, 64, true}};
  if (groups == Groups::powers_of_two)
    std::erase_if(sizes, [](const ListSize& size) { return (size.group & (size.group - 1)) != 0; });
  return sizes;
}

std::vector<GridSize> grid_sizes(std::size_t least_side) {
  std::vector<GridSize> sizes{
      {1, 1, 1, 1},   {3, 2, 2, 2},           {1, 5, 4, 4},    {4, 4, 2, 2},   {5, 3, 1, 4},
      {6, 4, 3, 2},   {5, 5, 2, 4},           {8, 4, 3, 3},    {7, 5, 4, 2},   {6, 11, 3, 5},
      {37, 1, 32, 1}, {9, 13, 8, 8},          {19, 7, 16, 16}, {3, 35, 2, 32}, {3, 1, 256, 1},
      {1, 3, 1, 256}, {301, 263, 16, 4, true}};
  for (GridSize& size : sizes) {
    size.width = std::max(size.width, least_side);
    size.height = std::max(size.height, least_side);
  }
  return sizes;
}

std::vector<ListSize> lists_up_to(std::size_t longest, Groups groups) {
  std::vector<ListSize> sizes = list_sizes(groups);
  sizes.back().n = longest;
  // The checker predicts a large case's cost from the longest small one. In small groups, that does
  // not take a tree's extra rounds for work that grows with n.
  sizes.push_back({519, 2});
  return with_every_draw(sizes, {43, 8});
}

std::vector<GridSize> grids_up_to(std::size_t longest_side, std::size_t least_side) {
  std::vector<GridSize> sizes = grid_sizes(least_side);
  // Too few work-items to take one of three jobs each.
  sizes.push_back({4, 3, 1, 1});
  sizes.push_back({3, 4, 2, 1});
  sizes.push_back({5, least_side, 2, 4});
  sizes.push_back({259, least_side, 20, 1});
  sizes.push_back({least_side, 259, 1, 20});
  sizes.push_back({longest_side, least_side, 96, 1, true});
  sizes.push_back({least_side, longest_side, 1, 96, true});
  return with_every_draw(sizes, {7, 6, 4, 4});
}

std::vector<GridSize> tiled_sizes(std::size_t group_width, std::size_t group_height,
                                  std::size_t least_side) {
  const std::size_t w = group_width;
  const std::size_t h = group_height;
  std::vector<GridSize> sizes{{1, 1}, {3, 2}, {w, h}, {w + 1, 5}, {3, h + 1}, {2 * w + 3, h + 3}};
  sizes.push_back({.width = 301, .height = 263, .device_only = true});
  for (GridSize& size : sizes)
    size = {std::max(size.width, least_side), std::max(size.height, least_side), w, h,
            size.device_only};
  return sizes;
}

}  // namespace clsandbox
