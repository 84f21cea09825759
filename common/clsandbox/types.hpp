#pragma once

// The types of a kernel's data.

#include <cstddef>
#include <string>
#include <vector>

namespace clsandbox {

/// uchar, char, ushort, short, uint, int, ulong, long, float and double.
enum class Scalar { u8, i8, u16, i16, u32, i32, u64, i64, f32, f64 };

/// Whether it is float or double.
constexpr bool is_real(Scalar type) {
  return type >= Scalar::f32;
}

/// In bytes.
constexpr std::size_t size_of(Scalar type) {
  if (is_real(type))
    return type == Scalar::f32 ? 4 : 8;
  return std::size_t{1} << (static_cast<unsigned>(type) / 2);
}

/// A member of a structure: a number, or a vector or an array of `count` numbers.
struct StructField {
  std::string name;  ///< Such as "mass", or "ray.origin" inside a nested structure.
  Scalar type = Scalar::f32;
  std::size_t offset = 0;  ///< In bytes.
  std::size_t count = 1;   ///< 4 for a float3 too.

  bool operator==(const StructField&) const = default;
};

/// Where a structure keeps its members. Other bytes are padding.
struct StructLayout {
  std::size_t size = 0;             ///< In bytes; 0 for data that is no structure.
  std::vector<StructField> fields;  ///< By offset.

  bool operator==(const StructLayout&) const = default;
};

}  // namespace clsandbox
