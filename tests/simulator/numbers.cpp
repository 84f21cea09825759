#include "numbers.hpp"

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <numbers>

namespace clsandbox::test {
namespace {

/// Calls the function with a value of the C++ type that is the same as `type`.
template <typename Function>
void with_native(const Type& type, Function function) {
  const bool has_sign = type.kind == Type::signed_integer;
  if (type.kind == Type::real)
    type.bytes == 4 ? function(float{}) : function(double{});
  else if (type.bytes == 1)
    has_sign ? function(std::int8_t{}) : function(std::uint8_t{});
  else if (type.bytes == 2)
    has_sign ? function(std::int16_t{}) : function(std::uint16_t{});
  else if (type.bytes == 4)
    has_sign ? function(std::int32_t{}) : function(std::uint32_t{});
  else
    has_sign ? function(std::int64_t{}) : function(std::uint64_t{});
}

std::vector<Number> with_negatives(const std::vector<Number>& sizes) {
  std::vector<Number> values = sizes;
  for (const Number size : sizes)
    values.push_back(-size);
  return values;
}

}  // namespace

std::string Type::with_lanes(unsigned lanes) const {
  return name + (lanes == 1 ? "" : std::to_string(lanes));
}

Number Type::lowest() const {
  return kind == real ? -highest() : kind == signed_integer ? -highest() - 1 : 0;
}

Number Type::highest() const {
  if (kind == real)
    return bytes == 4 ? FLT_MAX : DBL_MAX;
  return std::ldexp(Number{1}, static_cast<int>(8 * bytes) - (kind == signed_integer ? 1 : 0)) - 1;
}

Number Type::ulp(Number value) const {
  const Number size = std::fmax(std::abs(value), Number{bytes == 4 ? FLT_MIN : DBL_MIN});
  return std::ldexp(Number{bytes == 4 ? FLT_EPSILON : DBL_EPSILON}, std::ilogb(size));
}

Number Type::load(const char* place) const {
  Number value = 0;
  with_native(*this, [&](auto native) {
    std::memcpy(&native, place, sizeof native);
    value = native;
  });
  return value;
}

void Type::store(Number value, char* place) const {
  with_native(*this, [&](auto native) {
    native = static_cast<decltype(native)>(value);
    std::memcpy(place, &native, sizeof native);
  });
}

std::vector<Number> Type::held(const std::vector<Number>& values) const {
  std::vector<Number> kept;
  for (const Number value : values)
    if (kind == real)
      kept.push_back(bytes == 4 ? static_cast<float>(value) : static_cast<double>(value));
    else if (value >= lowest() && value <= highest() && value == std::trunc(value))
      kept.push_back(value);
  return kept;
}

std::vector<Number> Type::edge_values() const {
  if (kind == real) {
    const Number normal = bytes == 4 ? FLT_MIN : DBL_MIN;
    // 65504 is the largest half, and 1e-7 a subnormal one.
    std::vector<Number> values = with_negatives({0,         ulp(0),
                                                 normal,    1e-7L,
                                                 0.1L,      0.5L - ulp(0.25L),
                                                 0.5L,      0.75L,
                                                 1,         1.5L,
                                                 2,         2.5L,
                                                 3,         std::numbers::pi_v<Number>,
                                                 127.5L,    255.75L,
                                                 32768,     65504,
                                                 65520,     0x1p23L + 1,
                                                 0x1p31L,   0x1p32L,
                                                 0x1p63L,   0x1p64L,
                                                 highest(), INFINITY});
    values.push_back(NAN);
    return held(values);
  }
  // A float rounds 2^24 + 1, and a double 2^53 + 1. Through a double, 2^62 + 2^38 + 1 rounds twice.
  std::vector<Number> values =
      with_negatives({1, 2, 7, 33, 64, 128, 255, 32768, 0x1p23L - 1, 0x1p24L + 1, 0x1p31L, 0x1p32L,
                      0x1p53L + 1, 0x1p62L + 0x1p38L + 1, highest() - 1, highest()});
  values.insert(values.end(), {0, lowest(), std::trunc(highest() / 3)});
  return held(values);
}

std::vector<Type> all_types() {
  std::vector<Type> types(integer_types.begin(), integer_types.end());
  types.insert(types.end(), real_types.begin(), real_types.end());
  return types;
}

Type signed_type(unsigned bytes) {
  return integer_types.at(2 * std::countr_zero(bytes));
}

Type unsigned_type(unsigned bytes) {
  return integer_types.at(2 * std::countr_zero(bytes) + 1);
}

}  // namespace clsandbox::test
