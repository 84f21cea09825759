// The image functions, on every type of image and every format that a device must have.

#include <CL/cl.h>
#include <fmt/core.h>

#include "sheet.hpp"

namespace clsandbox::test {
namespace {

struct ImageType {
  const char* name;
  unsigned coordinates;  ///< Lanes.
  const char* pixel_a;   ///< The coordinates of pixel number a.
  std::vector<const char*> sizes;
  bool sampled = true;
  char layer = 0;  ///< The lane that chooses one image of an array.
};

struct Format {
  cl_channel_order order;
  cl_channel_type channel_type;
  Type colour;
  const char* suffix;
};

constexpr std::array<Format, 11> formats{{{CL_RGBA, CL_UNORM_INT8, float_type, "f"},
                                          {CL_RGBA, CL_SIGNED_INT8, int_type, "i"},
                                          {CL_RGBA, CL_UNSIGNED_INT8, uint_type, "ui"},
                                          {CL_BGRA, CL_UNORM_INT8, float_type, "f"},
                                          {CL_RGBA, CL_UNORM_INT16, float_type, "f"},
                                          {CL_RGBA, CL_HALF_FLOAT, float_type, "f"},
                                          {CL_RGBA, CL_FLOAT, float_type, "f"},
                                          {CL_RGBA, CL_SIGNED_INT16, int_type, "i"},
                                          {CL_RGBA, CL_SIGNED_INT32, int_type, "i"},
                                          {CL_RGBA, CL_UNSIGNED_INT16, uint_type, "ui"},
                                          {CL_RGBA, CL_UNSIGNED_INT32, uint_type, "ui"}}};

// Sums of few powers of two, so that no rounding decides which pixel is read.
const std::vector<Number> pixels_inside{0.5, 0.75, 1, 1.5, 2, 2.25};
const std::vector<Number> fractions_inside{0.25, 0.375, 0.5, 0.625, 0.75};
const std::vector<Number> pixels_anywhere{-1e9L, -2, -1, -0.25, 0, 0.25, 0.5, 1,
                                          1.75,  2,  3,  3.75,  4, 4.75, 5,   1e9L};
const std::vector<Number> fractions_anywhere{-2.375, -1,     -0.0625, 0,      0.0625, 0.25,
                                             0.5,    0.9375, 1,       1.0625, 1.75,   3.125};

/// One read with each sampler that the specification allows for these coordinates.
void add_sampled_reads(Sheet& sheet, const ImageType& image, std::size_t picture, Type coordinate) {
  const Format& format = formats.at(picture);
  for (const std::string mode : {"NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"})
    for (const bool normalised : {false, true})
      for (const bool linear : {false, true}) {
        if ((mode.ends_with("REPEAT") && !normalised) || (linear && format.colour != float_type) ||
            (coordinate == int_type && (normalised || linear)))
          continue;
        const auto& values = mode == "NONE" ? (normalised ? fractions_inside : pixels_inside)
                                            : (normalised ? fractions_anywhere : pixels_anywhere);
        Function read{format.colour, {coordinate}, {}, {.absolute = 1e-5, .values = values}};
        // PoCL 3.1 normalises a layer, against the specification, and rounds its ties upwards.
        const std::string layer =
            image.layer == 0 || coordinate == int_type
                ? ""
                : fmt::format(fmt::runtime(normalised ? "a.{0} = a.{0} < 0.5f ? 0 : 7; "
                                                      : "a.{0} += 0.125f; "),
                              image.layer);
        const Overload call{
            layer + fmt::format(
                        "r = read_image{}(given_{}, CLK_ADDRESS_{} | CLK_NORMALIZED_COORDS_{} | "
                        "CLK_FILTER_{}, a)",
                        format.suffix, picture, mode, normalised ? "TRUE" : "FALSE",
                        linear ? "LINEAR" : "NEAREST"),
            4,
            {image.coordinates}};
        read.overloads = {call};
        sheet.functions.push_back(read);
      }
}

Sheet images_of(const ImageType& image) {
  Sheet sheet{fmt::format("functions of {}", image.name)};
  for (std::size_t i = 0; i < formats.size(); ++i) {
    const Format& format = formats[i];
    sheet.pictures.push_back({image.name, format.order, format.channel_type});
    const auto add = [&](Type result, unsigned lanes, const std::string& statement) {
      sheet.functions.push_back({result,
                                 {int_type},
                                 {{statement, lanes, {1}}},
                                 {2, 0, false, {}, {0, 1, 2, 3, 4, 58, 59}}});
    };
    add(format.colour, 4,
        fmt::format("r = read_image{}(given_{}, {})", format.suffix, i, image.pixel_a));
    for (const char* access : {"given", "written"})
      for (const auto& [query, answer] :
           {std::pair("order", format.order), std::pair("data_type", format.channel_type)}) {
        add(int_type, 1, fmt::format("r = get_image_channel_{}({}_{})", query, access, i));
        // PoCL 3.1 lacks all queries of an image in a buffer, so it is given the answers.
        if (!image.sampled)
          sheet.functions.back().by_lane = fmt::format("r = {}", answer);
      }
    // Each call has a pixel of its own, or else the last call on a pixel is seen.
    sheet.functions.push_back(
        {format.colour,
         {format.colour},
         {{fmt::format(
               "{0}4 colour = a; {{ int a = i / 4; write_image{1}(written_{2}, {3}, colour); "
               "r = read_image{1}(kept_{2}, {3}); }}",
               format.colour.name, format.suffix, i, image.pixel_a),
           4,
           {4}}},
         {.ulps = 2}});
    if (image.sampled && i < 3)
      for (const Type& coordinate : {int_type, float_type})
        add_sampled_reads(sheet, image, i, coordinate);
  }
  for (const char* picture : {"given_0", "written_0"})
    for (const std::string size : image.sizes)
      sheet.functions.push_back({int_type,
                                 {},
                                 {{fmt::format("r = get_image_{}({})", size, picture),
                                   size != "dim"                            ? 1U
                                   : image.name == std::string("image3d_t") ? 4U
                                                                            : 2U}},
                                 {},
                                 image.sampled ? "" : fmt::format("r = {}", picture_size[0])});
  return sheet;
}

}  // namespace

std::vector<Sheet> image_sheets() {
  const char* in_plane = "(int2)(a % 5, a / 5 % 4)";
  const char* in_space = "(int4)(a % 5, a / 5 % 4, a / 20 % 3, 0)";
  return {
      images_of({"image1d_t", 1, "a % 5", {"width"}}),
      images_of({"image1d_buffer_t", 1, "a % 5", {"width"}, false}),
      images_of(
          {"image1d_array_t", 2, "(int2)(a % 5, a / 5 % 3)", {"width", "array_size"}, true, 'y'}),
      images_of({"image2d_t", 2, in_plane, {"width", "height", "dim"}}),
      images_of(
          {"image2d_array_t", 4, in_space, {"width", "height", "dim", "array_size"}, true, 'z'}),
      images_of({"image3d_t", 4, in_space, {"width", "height", "depth", "dim"}})};
}

}  // namespace clsandbox::test
