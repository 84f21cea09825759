#include <algorithm>
#include <clsandbox/steps.hpp>

#include "host_exercise.hpp"

using namespace clsandbox;

namespace {

/// Every device with images takes this.
constexpr std::size_t longest_side = 8192;

Argument random_image(const GridSize& size, ImageType type = ImageType::unorm_int8) {
  return input_image("in", size.width, size.height, size.random().bytes(4 * size.cells()), type);
}

/// The bytes must come out exactly: dividing by 256 is off by up to one step.
Argument exact_image(const GridSize& size, const Bytes& rgba) {
  std::vector<float> values(rgba.begin(), rgba.end());
  for (float& value : values)
    value /= 255;
  return output_image("out", size.width, size.height, values, {0.5 / 255});
}

constexpr std::size_t longest_pitch = 70'000;

/// The padding differs from case to case, so that no rule for it can stand in for the argument.
std::size_t padded(std::size_t row_bytes, const GridSize& size) {
  if (size.width == 2 && size.height == 2)
    return longest_pitch;
  return row_bytes + (size.width == 1 && size.height <= 3 ? 0 : (size.width + 2 * size.height) % 6);
}

/// The last is the one whose rows lie furthest apart.
std::vector<GridSize> padded_grids() {
  std::vector<GridSize> sizes = grids_up_to(longest_side);
  sizes.push_back({2, 2, 4, 1});
  return sizes;
}

Case copy_case(const GridSize& size) {
  return size.run("copy_pixels",
                  {random_image(size), output_image("out", size.width, size.height)});
}

Case look_case(const GridSize& size) {
  Argument whole_numbers = random_image(size, ImageType::unsigned_int8);
  whole_numbers.name = "uint_image";
  Case both = size.run("as_floats", {random_image(size), whole_numbers,
                                     free_output<float>("seen", 4 * size.cells(), 4 * size.width)});
  both.launches.push_back(both.launches[0]);
  both.launches[0].arguments = {"in", "seen"};
  both.launches[1].kernel = "as_uints";
  both.launches[1].arguments = {"uint_image", "seen"};
  return both;
}

Case paint_case(const ListSize& size) {
  return size.run("paint", {free_output<std::uint32_t>("pixel", 1)});
}

Case expand_rgb_case(const GridSize& size) {
  const std::size_t pitch = padded(3 * size.width, size);
  Random random = size.random();
  Bytes bytes = random.bytes(pitch * size.height);
  Bytes rgba = random.pixels(size.cells(), size.draw);
  for (std::size_t i = 0; i < size.cells(); ++i) {
    std::copy_n(&rgba[4 * i], 3, &bytes[i / size.width * pitch + 3 * (i % size.width)]);
    rgba[4 * i + 3] = 255;
  }
  return size.run("expand_rgb", {input("bytes", bytes, pitch), int_value("pitch", pitch),
                                 exact_image(size, rgba)});
}

Case grayscale_case(const GridSize& size) {
  const Bytes in = size.random().pixels(size.cells(), size.draw);
  std::vector<float> out;
  for (std::size_t i = 0; i < in.size(); i += 4) {
    const auto gray =
        static_cast<float>((0.2126 * in[i] + 0.7152 * in[i + 1] + 0.0722 * in[i + 2]) / 255);
    out.insert(out.end(), {gray, gray, gray, in[i + 3] / 255.0F});
  }
  return size.run("grayscale", {input_image("in", size.width, size.height, in),
                                output_image("out", size.width, size.height, out)});
}

Case unpack_argb_case(const GridSize& size) {
  const Bytes rgba = size.random().pixels(size.cells(), size.draw);
  std::vector<std::uint32_t> words(size.cells());
  for (std::size_t i = 0; i < words.size(); ++i)
    for (const std::size_t channel : {3, 0, 1, 2})
      words[i] = words[i] << 8U | rgba[4 * i + channel];
  return size.run("unpack_argb", {input("words", words, size.width), exact_image(size, rgba)});
}

Case apply_palette_case(const GridSize& size) {
  Random random = size.random();
  const std::size_t pitch = padded(size.width, size);
  const Bytes indices = random.integers<std::uint8_t>(pitch * size.height, 0, 255, size.draw);
  // Black, white and transparent are colours like any other.
  const Bytes palette =
      random.pixels(256, size.height % 2 == 1 && size.width > 5 ? Draw::ties : Draw::ordinary);
  Bytes rgba;
  for (std::size_t i = 0; i < size.cells(); ++i) {
    const std::size_t row = size.height - 1 - i / size.width;
    const std::uint8_t* colour = &palette[4 * indices[row * pitch + i % size.width]];
    rgba.insert(rgba.end(), colour, colour + 4);
  }
  return size.run("apply_palette", {input("indices", indices, pitch), int_value("pitch", pitch),
                                    input("palette", palette, 4), exact_image(size, rgba)});
}

Contract on_pictures(std::vector<std::string> signatures, Case (*make)(const GridSize&),
                     std::vector<GridSize> sizes = grids_up_to(longest_side)) {
  return {.signatures = std::move(signatures),
          .cases = for_sizes(std::move(sizes), make),
          .showcase = [make] {
            return make({6, 4, 4, 2});
          }};
}

}  // namespace

std::vector<Step> steps_09_image_formats() {
  const Contract look = on_pictures({"as_floats(read_only image2d_t in, global float4 *seen)",
                                     "as_uints(read_only image2d_t in, global float4 *seen)"},
                                    look_case, grid_sizes());
  return {
      {"load_picture", StepKind::demo,
       on_pictures({"copy_pixels(read_only image2d_t in, write_only image2d_t out)"}, copy_case,
                   grid_sizes())},
      {"raw_bytes", StepKind::demo},
      {"format_table", StepKind::demo},
      {"channel_order", StepKind::demo, look, "look"},
      {"row_pitch", StepKind::demo, look, "look"},
      {"channel_type", StepKind::demo, look, "look"},
      {"expand_rgb", StepKind::exercise,
       on_pictures({"expand_rgb(global const uchar *bytes, int pitch, write_only image2d_t out)"},
                   expand_rgb_case, padded_grids())},
      {"grayscale", StepKind::exercise,
       on_pictures({"grayscale(read_only image2d_t in, write_only image2d_t out)"},
                   grayscale_case)},
      {"byte_order",
       StepKind::demo,
       {{"paint(global uint *pixel)"}, for_sizes(std::vector<ListSize>{{1, 1}}, paint_case)}},
      {"argb_bug", StepKind::bug_hunt,
       on_pictures({"unpack_argb(global const uint *words, write_only image2d_t out)"},
                   unpack_argb_case)},
      {"apply_palette", StepKind::exercise,
       on_pictures({"apply_palette(global const uchar *indices, int pitch, "
                    "global const uchar4 *palette, write_only image2d_t out)"},
                   apply_palette_case, padded_grids())},
      host_image_step(),
  };
}
