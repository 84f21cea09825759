#pragma once

// The choices of the steps in which the learner describes memory to the device, and what each
// mistaken description leads to.

#include <algorithm>
#include <array>
#include <string>

#include <clsandbox/lesson.hpp>
#include "host.hpp"

namespace image_formats {

struct Named {
  const char* name;
  cl_uint value;
  std::size_t size;  ///< An order's channels, or a type's bytes.
};

inline constexpr std::array<Named, 4> orders{
    {{"CL_RGBA", CL_RGBA, 4}, {"CL_BGRA", CL_BGRA, 4}, {"CL_RGB", CL_RGB, 3}, {"CL_R", CL_R, 1}}};
inline constexpr std::array<Named, 3> types{{{"UNORM_INT8", CL_UNORM_INT8, 1},
                                             {"UNSIGNED_INT8", CL_UNSIGNED_INT8, 1},
                                             {"UNSIGNED_INT32", CL_UNSIGNED_INT32, 4}}};

template <std::size_t Count>
std::vector<std::string> names_of(const std::array<Named, Count>& choices) {
  std::vector<std::string> names(Count);
  for (std::size_t i = 0; i < Count; ++i)
    names[i] = choices[i].name;
  return names;
}

struct Experiment {
  // What memory holds.
  std::size_t channels = 4, padding = 0;
  // What the device is told.
  Named order = orders[0], type = types[0];
  int told_padding = 0;
  bool read_as_uints = false;

  std::size_t pixel_bytes() const { return order.size * type.size; }
};

inline clsandbox::Note diagnosis(const Experiment& e) {
  using clsandbox::Tone;
  if (e.order.value == CL_RGB)
    return {
        "**OpenCL 1.2 has no such format.** There, `CL_RGB` goes only with types that pack a "
        "whole pixel into 16 or 32 bits.",
        Tone::bad};
  if (e.read_as_uints == (e.type.value == CL_UNORM_INT8))
    return {fmt::format("**Undefined, and no error says so.** {} needs `{}`. Whatever you see "
                        "here, another device may give something else.",
                        e.type.name, e.read_as_uints ? "read_imagef" : "read_imageui"),
            Tone::bad};
  if (e.pixel_bytes() != e.channels)
    return {fmt::format("**Memory has {} bytes a pixel, but the device takes {}:** {} x {}, "
                        "channels times bytes. So it cuts pixels and rows in the wrong places.",
                        e.channels, e.pixel_bytes(), e.order.size, e.type.size),
            Tone::bad};
  if (e.order.size != e.channels)
    return {
        "**The size fits, but the meaning does not.** The whole pixel arrives as one huge red, "
        "which a kernel would have to take apart.",
        Tone::bad};
  if (const int error = e.told_padding - static_cast<int>(e.padding); error != 0)
    return {fmt::format("**The pitch is {} bytes too {}.** Each row starts that much further off "
                        "than the one above.",
                        std::abs(error), error < 0 ? "small" : "large"),
            Tone::bad};
  if (e.order.value == CL_BGRA)
    return {
        "**Red and blue are swapped.** The first byte is red, but the device was told that it "
        "is blue.",
        Tone::bad};
  return {"**Right.** The description matches the bytes.", Tone::good};
}

/// One row for each channel type, and one column for each of the commonest orders.
inline clsandbox::Table format_grid(const std::vector<cl::ImageFormat>& formats) {
  using Column = std::pair<const char*, cl_uint>;
  const std::array<Column, 6> columns{{{"R", CL_R},
                                       {"RG", CL_RG},
                                       {"RGB", CL_RGB},
                                       {"RGBA", CL_RGBA},
                                       {"BGRA", CL_BGRA},
                                       {"ARGB", CL_ARGB}}};
  const std::array<Column, 15> rows{{{"UNORM_INT8", CL_UNORM_INT8},
                                     {"UNORM_INT16", CL_UNORM_INT16},
                                     {"UNSIGNED_INT8", CL_UNSIGNED_INT8},
                                     {"UNSIGNED_INT16", CL_UNSIGNED_INT16},
                                     {"UNSIGNED_INT32", CL_UNSIGNED_INT32},
                                     {"HALF_FLOAT", CL_HALF_FLOAT},
                                     {"FLOAT", CL_FLOAT},
                                     {"SNORM_INT8", CL_SNORM_INT8},
                                     {"SNORM_INT16", CL_SNORM_INT16},
                                     {"SIGNED_INT8", CL_SIGNED_INT8},
                                     {"SIGNED_INT16", CL_SIGNED_INT16},
                                     {"SIGNED_INT32", CL_SIGNED_INT32},
                                     {"UNORM_SHORT_565", CL_UNORM_SHORT_565},
                                     {"UNORM_SHORT_555", CL_UNORM_SHORT_555},
                                     {"UNORM_INT_101010", CL_UNORM_INT_101010}}};
  clsandbox::Table table{"What this device can read", {"type"}};
  for (const Column& order : columns)
    table.header.emplace_back(order.first);
  for (const Column& type : rows) {
    std::vector<std::string>& row = table.rows.emplace_back(1, type.first);
    for (const Column& order : columns) {
      const bool listed = std::any_of(formats.begin(), formats.end(), [&](const auto& format) {
        return format.image_channel_order == order.second &&
               format.image_channel_data_type == type.second;
      });
      row.emplace_back(listed ? "yes" : "-");
    }
  }
  return table;
}

}  // namespace image_formats
