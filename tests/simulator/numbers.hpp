#pragma once

#include <array>
#include <string>
#include <vector>

namespace clsandbox::test {

/// Holds every value of every scalar type of OpenCL C.
using Number = long double;

/// A scalar type of OpenCL C.
struct Type {
  enum Kind { signed_integer, unsigned_integer, real };

  const char* name;
  unsigned bytes;
  Kind kind;

  bool operator==(const Type& other) const { return bytes == other.bytes && kind == other.kind; }
  /// Such as "int4", or "int" for one lane.
  std::string with_lanes(unsigned lanes) const;
  Number lowest() const;
  Number highest() const;
  /// The distance from this value to the next one of a real type.
  Number ulp(Number value) const;

  Number load(const char* place) const;
  void store(Number value, char* place) const;

  /// Those of the values that the type holds; a real type rounds them.
  std::vector<Number> held(const std::vector<Number>& values) const;
  /// Zeros, ties, limits, and where other types overflow.
  std::vector<Number> edge_values() const;
};

inline constexpr std::array<Type, 8> integer_types{{{"char", 1, Type::signed_integer},
                                                    {"uchar", 1, Type::unsigned_integer},
                                                    {"short", 2, Type::signed_integer},
                                                    {"ushort", 2, Type::unsigned_integer},
                                                    {"int", 4, Type::signed_integer},
                                                    {"uint", 4, Type::unsigned_integer},
                                                    {"long", 8, Type::signed_integer},
                                                    {"ulong", 8, Type::unsigned_integer}}};
inline constexpr Type int_type = integer_types[4], uint_type = integer_types[5];
inline constexpr Type float_type{"float", 4, Type::real}, double_type{"double", 8, Type::real};
inline constexpr std::array<Type, 2> real_types{float_type, double_type};
inline constexpr std::array<unsigned, 6> all_widths{1, 2, 3, 4, 8, 16};

std::vector<Type> all_types();
Type signed_type(unsigned bytes);
Type unsigned_type(unsigned bytes);

}  // namespace clsandbox::test
