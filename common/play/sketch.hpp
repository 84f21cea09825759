#pragma once

// A sketch is a kernel file that runs with no host code written for it: its parameter lists and a
// few comments say all that the host needs. docs/play.md gives the rules.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "clsandbox/case.hpp"
#include "source/signature.hpp"

namespace clsandbox {

inline constexpr std::size_t max_sketch_side = 8192;
inline constexpr std::size_t max_sketch_elements = 1U << 26U;

/// The value of each slider, and of `width`, `height`, `time` and so on. The parts of a vector are
/// named as in "mouse.x".
using SketchValues = std::map<std::string, double>;

/// A product of whole numbers and names, such as 4*n or width*height.
struct Amount {
  double factor = 1;
  std::vector<std::string> names;

  /// At least 1. Throws BadInput above max_sketch_elements.
  std::size_t of(const SketchValues& values) const;
  bool operator==(const Amount&) const = default;
};

struct SliderRange {
  double low = 0, high = 1, start = 0.5;
  bool operator==(const SliderRange&) const = default;
};

/// What all parameters of one name stand for.
struct Variable {
  enum class Kind { slider, supplied, buffer, local, image, picture, sampler };
  enum class Fill { zeros, ramp, random };

  std::string name;
  Kind kind = Kind::slider;
  Scalar scalar = Scalar::f32;
  std::size_t parts = 1;  ///< 4 for a float4.
  bool written = false;   ///< Some kernel may write it.
  StructLayout layout;    ///< For a structure, whose `parts` are its bytes.
  std::string copy_of;    ///< For previous_NAME.
  std::optional<SliderRange> range;
  std::optional<Amount> count;
  std::optional<Fill> fill;

  /// A vector of three takes the room of four.
  std::size_t stored_parts() const { return parts == 3 && layout.size == 0 ? 4 : parts; }
  /// Its own name, or "name.x" and so on.
  std::string part_name(std::size_t part) const;
  bool operator==(const Variable&) const = default;
};

struct SketchKernel {
  std::string name, signature;
  std::vector<std::string> parameters;
  bool once = false;
  Amount repeat;
  std::vector<Amount> items;  ///< One or two.
  Extent group;               ///< Empty leaves it to the driver, and launches no spare items.
};

struct Sketch {
  std::optional<std::size_t> width, height;
  std::vector<SketchKernel> kernels;
  std::vector<Variable> variables;
  std::string screen;  ///< The image or buffer that is shown as a picture; may be empty.

  const Variable* find(std::string_view name) const;
  bool has(Variable::Kind kind) const;
  /// Whether a frame can differ from the one before it by itself.
  bool moves() const;
  /// Whether an amount depends on the slider of this name.
  bool sizes_by(const std::string& name) const;
  /// Every slider at its start, at time 0, with the mouse at rest in the middle.
  SketchValues start_values(std::size_t columns, std::size_t rows) const;
};

/// `kernels` are what a compiler found in the text. Throws BadSource.
Sketch parse_sketch(std::string_view text, const std::vector<Signature>& kernels);

}  // namespace clsandbox
