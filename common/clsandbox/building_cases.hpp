#pragma once

// What a steps.cpp makes its cases from. docs/checker.md shows them in use.

#include <limits>
#include <type_traits>

#include "clsandbox/case.hpp"

namespace clsandbox {

/// Which part of its stated range a case's data comes from. One case cannot hold all of it, since
/// a huge term would hide the others in a sum.
enum class Draw {
  ordinary,
  ties,     ///< Zeros, runs of one value, and values that only just differ.
  tiny,     ///< Floats of 1e-12 or less; integers near the low end, so dark pixels.
  ends,     ///< Both ends, and all sizes between.
  lowest,   ///< Integers at the low end; floats in the lowest quarter.
  highest,  ///< The same at the high end.
};

/// Seeded numbers that are the same on every machine, which those of <random> are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint32_t bits();
  /// Both ends are included.
  std::int64_t integer(std::int64_t low, std::int64_t high);
  float between(float low, float high);
  bool chance(double probability);

  /// Of either sign and between 0.25 and 2 in size, so that no term can get lost unnoticed.
  std::vector<float> floats(std::size_t count);
  std::vector<float> floats(std::size_t count, float low, float high);
  std::vector<std::uint8_t> bytes(std::size_t count);
  /// Each is 1 with the probability `density`, and otherwise 0.
  std::vector<std::uint8_t> cells(std::size_t count, double density);

  template <typename T>
  std::vector<T> integers(std::size_t count, std::int64_t low, std::int64_t high) {
    std::vector<T> values(count);
    for (T& each : values)
      each = static_cast<T>(integer(low, high));
    return values;
  }

  /// From -limit to limit. By default, sums of their products still fit in a float.
  std::vector<float> floats(std::size_t count, Draw draw, float limit = 1e15F);
  /// Four bytes a pixel. Ties are flat stretches, many of them black, white, grey or transparent.
  Bytes pixels(std::size_t count, Draw draw);

  template <typename T>
  std::vector<T> integers(std::size_t count, std::int64_t low, std::int64_t high, Draw draw) {
    std::vector<T> values(count);
    std::int64_t last = high;
    for (std::size_t i = 0; i < count; ++i)
      values[i] = static_cast<T>(last = next_integer(i, last, low, high, draw));
    return values;
  }

 private:
  float next_float(std::size_t index, float last, float limit, Draw draw);
  std::int64_t next_integer(std::size_t index, std::int64_t last, std::int64_t low,
                            std::int64_t high, Draw draw);

  std::uint64_t state_;
};

/// The error allowed: none, one for all elements, or a list that repeats over them.
using Tolerance = std::vector<double>;

/// A tolerance that leaves an element free.
inline constexpr double anything = std::numeric_limits<double>::infinity();

/// For each element, this fraction of its size, and at least `floor`.
Tolerance relative(const std::vector<float>& expected, double fraction, double floor = 0);

/// For all elements, this fraction of the size of the largest of `values`.
Tolerance relative_to_largest(const std::vector<float>& values, double fraction);

/// Reference sums, with the error that floats may gather when the terms are added in any order.
class Sums {
 public:
  explicit Sums(std::size_t count) : sums_(count) {}
  void add(std::size_t index, double term);
  std::vector<float> values() const;
  Tolerance tolerance() const;

 private:
  struct Sum {
    double total = 0, magnitude = 0, terms = 0;
  };
  std::vector<Sum> sums_;
};

template <typename T>
constexpr Scalar scalar_of() {
  static_assert(std::is_arithmetic_v<T>, "pass structures through as_structures()");
  if (std::is_floating_point_v<T>)
    return sizeof(T) == 4 ? Scalar::f32 : Scalar::f64;
  constexpr int width = sizeof(T) == 1 ? 0 : sizeof(T) == 2 ? 1 : sizeof(T) == 4 ? 2 : 3;
  return static_cast<Scalar>(2 * width + (std::is_signed_v<T> ? 1 : 0));
}

template <typename T>
Bytes bytes_of(const std::vector<T>& values) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(values.data());
  return {first, first + values.size() * sizeof(T)};
}

/// A buffer that must come back unchanged. `columns` is the row length of a matrix or a board.
template <typename T>
Argument input(const std::string& name, const std::vector<T>& values, std::size_t columns = 0) {
  return {name,
          BufferArgument{scalar_of<T>(), Role::input, values.size(), columns, bytes_of(values)}};
}

/// A buffer that starts with arbitrary contents and must end as `expected`.
template <typename T>
Argument output(const std::string& name, const std::vector<T>& expected,
                const Tolerance& tolerance = {}, std::size_t columns = 0) {
  return {name, BufferArgument{.type = scalar_of<T>(),
                               .role = Role::output,
                               .count = expected.size(),
                               .columns = columns,
                               .expected = {bytes_of(expected), tolerance}}};
}

Argument output(const std::string& name, const Sums& sums, std::size_t columns = 0);

/// An output that may end as anything: a demo's, or one that a later launch reads.
template <typename T>
Argument free_output(const std::string& name, std::size_t count, std::size_t columns = 0) {
  return {name, BufferArgument{scalar_of<T>(), Role::output, count, columns}};
}

/// A buffer that starts as `before` and must end as `expected`, or as anything if that is empty.
template <typename T>
Argument updated(const std::string& name, const std::vector<T>& before,
                 const std::vector<T>& expected, const Tolerance& tolerance = {},
                 std::size_t columns = 0) {
  return {name, BufferArgument{scalar_of<T>(), Role::updated, before.size(), columns,
                               bytes_of(before), Expected{bytes_of(expected), tolerance}}};
}

/// An OpenCL vector such as float2, passed by value. A float3 takes four numbers.
template <typename T>
Argument vector_value(const std::string& name, const std::vector<T>& numbers) {
  return {name, ValueArgument{scalar_of<T>(), bytes_of(numbers)}};
}

/// A number of exactly this type, passed by value.
template <typename T>
Argument value(const std::string& name, T number) {
  return vector_value(name, std::vector<T>{number});
}

/// Says that an argument made of bytes holds structures, which are then judged field by field. The
/// kernel's own structure must have the same layout:
///
///     as_structures(input("bodies", bytes_of(bodies)), {sizeof(Body), {{"mass"}, ...}})
Argument as_structures(Argument of_bytes, StructLayout layout);

Argument uint_value(const std::string& name, std::size_t number);
Argument int_value(const std::string& name, std::int64_t number);

template <typename T>
Argument local_array(const std::string& name, std::size_t count) {
  return {name, LocalArgument{scalar_of<T>(), count}};
}

/// Images are RGBA: four values a pixel, row by row.
Argument input_image(const std::string& name, std::size_t width, std::size_t height,
                     const Bytes& pixels, ImageType type = ImageType::unorm_int8);
Argument input_image(const std::string& name, std::size_t width, std::size_t height,
                     const std::vector<float>& pixels);
/// `expected` is what read_imagef or read_imageui would return. If it is empty, anything will do.
Argument output_image(const std::string& name, std::size_t width, std::size_t height,
                      const std::vector<float>& expected = {},
                      const Tolerance& tolerance = {1.0 / 255},
                      ImageType type = ImageType::unorm_int8);

Argument sampler(const std::string& name, const SamplerArgument& settings);

/// A 1-D launch with one work-item an element.
struct ListSize {
  std::size_t n = 1, group = 1;
  bool device_only = false;
  Draw draw = Draw::ordinary;

  std::size_t groups() const { return (n + group - 1) / group; }
  /// Seeded by the size.
  Random random() const { return Random(n * 1000 + group); }
  /// A case that launches `kernel` once, labelled with the size.
  Case run(const std::string& kernel, std::vector<Argument> arguments) const;
};

/// A 2-D launch with one work-item a cell.
struct GridSize {
  std::size_t width = 1, height = 1, group_width = 1, group_height = 1;
  bool device_only = false;
  Draw draw = Draw::ordinary;

  std::size_t cells() const { return width * height; }
  Random random() const { return Random((width * 1000 + height) * 1000 + group_width); }
  Case run(const std::string& kernel, std::vector<Argument> arguments) const;
};

enum class Groups { any, powers_of_two };

/// Smallest first: 1, primes, one past a group, whole groups; then one large case for the device.
std::vector<ListSize> list_sizes(Groups groups = Groups::any);

/// Wide, tall and square grids with no side below `least_side`, in groups of many shapes.
std::vector<GridSize> grid_sizes(std::size_t least_side = 1);

/// Grids below, at and past one group of a fixed shape, for a kernel with a tile.
std::vector<GridSize> tiled_sizes(std::size_t group_width, std::size_t group_height,
                                  std::size_t least_side = 1);

/// For a case's label: nothing if it is ordinary, or else words such as ", tiny values".
std::string draw_remark(Draw draw);

/// Adds `size` once for each Draw but the ordinary.
template <typename Size>
std::vector<Size> with_every_draw(std::vector<Size> sizes, Size size) {
  for (const Draw draw : {Draw::ties, Draw::tiny, Draw::ends, Draw::lowest, Draw::highest}) {
    size.draw = draw;
    sizes.push_back(size);
  }
  return sizes;
}

/// For an exercise: list_sizes, more than 256 groups, every Draw, and the range's end.
std::vector<ListSize> lists_up_to(std::size_t longest, Groups groups = Groups::any);

/// For an exercise: grid_sizes, sides past 256, every Draw, and a thin grid at each range's end.
std::vector<GridSize> grids_up_to(std::size_t longest_side, std::size_t least_side = 1);

/// A Contract's `cases`: one for each size, made by `make`.
template <typename Size, typename Make>
std::function<std::vector<Case>()> for_sizes(std::vector<Size> sizes, Make make) {
  return [sizes = std::move(sizes), make] {
    std::vector<Case> cases;
    cases.reserve(sizes.size());
    for (const Size& size : sizes)
      cases.push_back(make(size));
    return cases;
  };
}

}  // namespace clsandbox
