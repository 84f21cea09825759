#include "ui/figures/case_scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ui/widgets/number_text.hpp"

namespace clsandbox {
namespace {

/// Whether any channel of a pixel is wrong; the flags may be for each pixel or for each channel.
bool is_wrong_pixel(const CaseArray& array, std::size_t pixel) {
  if (array.wrong.size() != array.values.size())
    return pixel < array.wrong.size() && array.wrong[pixel];
  const auto first = array.wrong.begin() + static_cast<std::ptrdiff_t>(pixel * 4);
  return std::find(first, first + 4, true) != first + 4;
}

std::string pixel_text(const std::vector<double>& values, std::size_t pixel) {
  return fmt::format("{} {} {} {}", short_number(values[pixel * 4], 3),
                     short_number(values[pixel * 4 + 1], 3), short_number(values[pixel * 4 + 2], 3),
                     short_number(values[pixel * 4 + 3], 3));
}

template <typename ColourOf>
Image image_of(const std::string& title, const std::shared_ptr<const CaseArray>& array,
               const ColourOf& colour_of) {
  const std::size_t pixels = array->values.size() / 4;
  auto picture = std::make_shared<Picture>();
  picture->width = static_cast<int>(array->columns);
  picture->height = static_cast<int>(pixels / array->columns);
  picture->rgba.assign(pixels * 4, 255);
  for (std::size_t pixel = 0; pixel < pixels; ++pixel)
    for (std::size_t c = 0; c < 3; ++c) {
      const double level = colour_of(pixel, c);
      picture->rgba[pixel * 4 + c] =
          static_cast<std::uint8_t>(level > 0 ? std::min(level, 255.0) : 0);
    }
  Image image{title, picture};
  image.probe = [array](double x, double y) {
    const std::size_t pixel =
        static_cast<std::size_t>(y) * array->columns + static_cast<std::size_t>(x);
    if (array->expected.size() != array->values.size() || !is_wrong_pixel(*array, pixel))
      return pixel_text(array->values, pixel);
    return fmt::format("got {}\nexpected {}", pixel_text(array->values, pixel),
                       pixel_text(array->expected, pixel));
  };
  return image;
}

void add_image(Scene& scene, const CaseArray& source, bool beside) {
  const auto array = std::make_shared<const CaseArray>(source);
  const bool has_expected = array->expected.size() == array->values.size();
  const std::vector<double>& right = has_expected ? array->expected : array->values;
  // Channels are fractions of 1 or, in an integer image, whole numbers up to 255.
  const double gain =
      std::any_of(right.begin(), right.end(), [](double v) { return v > 2; }) ? 1 : 255;
  const auto levels = [gain](const std::vector<double>& values) {
    return [&values, gain](std::size_t pixel, std::size_t c) {
      return values[pixel * 4 + c] * gain + 0.5;
    };
  };
  std::vector<std::size_t> wrong;
  for (std::size_t pixel = 0; pixel < array->values.size() / 4; ++pixel)
    if (is_wrong_pixel(*array, pixel))
      wrong.push_back(pixel);
  const bool compare = has_expected && !wrong.empty();
  scene.items.push_back(
      {image_of(array->name + (compare ? ": got" : ""), array, levels(array->values)),
       {beside && !compare}});
  if (!compare)
    return;
  scene.items.push_back({image_of(array->name + ": expected", array, levels(right)), {true}});
  const auto marks = [&array](std::size_t pixel, std::size_t c) {
    constexpr double orange[] = {240, 115, 22}, grey[] = {222, 227, 235};
    return is_wrong_pixel(*array, pixel) ? orange[c] : grey[c];
  };
  scene.items.push_back({image_of(array->name + ": wrong pixels", array, marks), {true}});
  scene.items.push_back(
      {Note{fmt::format("**✗ {} of {} pixels wrong.** At ({}, {}): got `{}`, expected `{}` (red, "
                        "green, blue, alpha).",
                        wrong.size(), array->values.size() / 4, wrong[0] % array->columns,
                        wrong[0] / array->columns, pixel_text(array->values, wrong[0]),
                        pixel_text(right, wrong[0])),
            Tone::bad}});
}

Cells cells_of(const CaseArray& array) {
  Cells cells{array.name, array.values, array.columns, array.group, array.expected};
  cells.tones.assign(array.values.size(), Tone::plain);
  for (std::size_t i = 0; i < std::min(array.wrong.size(), cells.tones.size()); ++i)
    if (array.wrong[i])
      cells.tones[i] = Tone::bad;
  return cells;
}

}  // namespace

Scene scene_of_case(const Verdict& verdict) {
  Scene scene;
  // The smallest cases fit in one row.
  const bool is_tiny =
      std::all_of(verdict.shown.begin(), verdict.shown.end(), [&](const CaseArray& array) {
        const std::size_t row = array.columns > 0 ? array.columns : array.values.size();
        return array.channels == 1 && row * verdict.shown.size() <= 16;
      });
  for (const bool outputs : {false, true}) {
    bool after_a_grid = outputs && !scene.items.empty() && !scene.items.back().placement.beside &&
                        std::holds_alternative<Image>(scene.items.back().view);
    for (const CaseArray& array : verdict.shown) {
      if (array.is_output != outputs)
        continue;
      // Two small grids share a row.
      const bool is_grid = array.columns > 0 && (array.channels == 4 || !outputs);
      if (array.channels == 4 && array.columns > 0)
        add_image(scene, array, after_a_grid);
      else
        scene.items.push_back({cells_of(array), {is_tiny || (is_grid && after_a_grid)}});
      after_a_grid = is_grid && !after_a_grid && !outputs;
    }
  }
  return scene;
}

}  // namespace clsandbox
