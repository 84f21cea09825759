#include <random>

#include "clsandbox/lesson.hpp"
#include "host.hpp"

using namespace clsandbox;
using namespace image_filters;

namespace {

/// What every step here begins with.
struct Darkroom {
  Stage& s;
  cl::Context context{s.device()};
  cl::CommandQueue queue{context, s.device(), CL_QUEUE_PROFILING_ENABLE};
  LiveProgram program{s, context};
  LivePicture source{s, s.device_info().type == DeviceType::gpu ? 16'000'000U : 500'000U};
  std::optional<Cells> remark;  ///< Shown beside a filter's input.

  cl::Image2D upload(const Picture& picture) const {
    return make_image(context, picture.width, picture.height, picture.rgba);
  }

  std::shared_ptr<const Picture> download(const cl::Image2D& image) const {
    const auto size = extent(image);
    return std::make_shared<const Picture>(
        Picture{static_cast<int>(size[0]), static_cast<int>(size[1]), read_pixels(queue, image)});
  }

  /// Runs a kernel whose last parameter is the image that it writes.
  template <typename... Inputs>
  std::shared_ptr<const Picture> develop(const std::string& name, int width, int height,
                                         const Inputs&... inputs) {
    const cl::Image2D out = empty_image(context, width, height);
    const cl::Event run = run_over(queue, program.kernel(name), out, inputs..., out);
    auto result = download(out);
    s.time(name, run);
    source.save(*result);
    return result;
  }

  /// Shows a picture above what a kernel makes of it.
  template <typename... Settings>
  void filter(const std::string& name, const std::shared_ptr<const Picture>& picture,
              const Settings&... settings) {
    s.show(Image{"in", picture});
    if (remark)
      s.beside(*remark);
    s.show(
        Image{"out", develop(name, picture->width, picture->height, upload(*picture), settings...)},
        {.height = 2});
  }

  /// Shows a 4 by 4 image of 1 to 16 beside what a kernel reads from it.
  template <typename... Settings>
  void read_numbers(const std::string& name, const Settings&... settings) {
    std::vector<float> texels(4 * 16), reds(16), got(16);
    for (int i = 0; i < 16; ++i)
      texels[4 * i] = reds[i] = static_cast<float>(i + 1);
    const cl::Image2D in = make_image(context, 4, 4, texels);
    const cl::Buffer out(queue, got.begin(), got.end(), false);
    run_over(queue, program.kernel(name), in, in, settings..., out);
    cl::copy(queue, out, got.begin(), got.end());
    s.show(Cells{"in: each texel's red", numbers(reds), 4});
    s.beside(
        Cells{.title = "out", .values = numbers(got), .columns = 4, .expected = numbers(reds)});
    std::string line;
    for (const float value : got)
      line += fmt::format("{}{:g}", line.empty() ? "" : " ", value);
    s.report("out", line);
  }
};

void filter_modes(Stage& s) {
  Darkroom room{s};
  const Choice filter(s, "filter", {"nearest", "linear"});
  const Picture tiny{
      4, 2, {230, 60, 50, 255, 40,  50,  120, 255, 250, 200, 60,  255, 120, 190, 230, 255,
             20,  30, 60, 255, 240, 240, 230, 255, 60,  150, 200, 255, 240, 130, 60,  255}};
  constexpr int zoom = 96;
  while (s.next()) {
    const cl::Sampler sampler =
        make_sampler(room.context, false, CL_ADDRESS_CLAMP_TO_EDGE,
                     filter.index() == 0 ? CL_FILTER_NEAREST : CL_FILTER_LINEAR);
    const auto result = room.develop("magnify", 4 * zoom, 2 * zoom, room.upload(tiny), sampler);

    Plot::Series read{"what the kernel wrote"};
    Plot::Series stored{.name = "the four texels", .style = Plot::Style::points};
    for (int x = 0; x < result->width; ++x) {
      read.x.push_back((x + 0.5) / zoom);
      read.y.push_back(result->rgba[4 * x] / 255.0);
    }
    for (int x = 0; x < tiny.width; ++x) {
      stored.x.push_back(x + 0.5);
      stored.y.push_back(tiny.rgba[4 * x] / 255.0);
    }
    s.show(Image{"An image of 4 by 2 texels, magnified", result});
    s.show(Plot{"Red along the top row", {read, stored}, "x coordinate", "red"});
  }
}

void address_modes(Stage& s) {
  Darkroom room{s};
  const Choice address(s, "address", {"clamp to edge", "clamp", "repeat", "mirrored repeat"});
  const std::vector<cl_addressing_mode> modes{CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP,
                                              CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT};
  while (s.next()) {
    const auto picture = room.source.current();
    const cl::Sampler sampler =
        make_sampler(room.context, true, modes.at(address.index()), CL_FILTER_LINEAR);
    s.show(Image{"Coordinates from -1 to 2",
                 room.develop("look_around", 720, 480, room.upload(*picture), sampler)});
  }
}

void texel_centres(Stage& s) {
  Darkroom room{s};
  const cl::Sampler sampler =
      make_sampler(room.context, true, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR);
  while (s.next())
    room.read_numbers("texel_centres", sampler);
}

void diagonal_bug(Stage& s) {
  Darkroom room{s};
  while (s.next())
    room.read_numbers("read_back");
}

std::vector<float> weights_of(const std::string& filter, int radius) {
  if (filter == "sharpen")
    return {0, -1, 0, -1, 5, -1, 0, -1, 0};
  if (filter == "emboss")
    return {-2, -1, 0, -1, 1, 1, 0, 1, 2};
  if (filter == "outline")
    return {-1, -1, -1, -1, 8, -1, -1, -1, -1};
  const int side = 2 * radius + 1;
  return square_of(filter == "box blur" ? std::vector(side, 1.0F / side) : bell(radius));
}

void convolve(Stage& s) {
  Darkroom room{s};
  const Choice filter(s, "weights", {"box blur", "bell blur", "sharpen", "emboss", "outline"});
  const Slider blur_radius(s, "blur radius", 0, 5, 2);
  while (s.next()) {
    const std::vector<float> weights = weights_of(filter.text(), blur_radius);
    const cl_int radius = weights.size() == 9 ? 1 : blur_radius;
    room.remark =
        Cells{"weights, in constant memory", numbers(weights), std::size_t{2} * radius + 1};
    room.filter("convolve", room.source.current(), constants(room.context, weights), radius);
    s.report("reads_per_pixel", weights.size());
  }
}

void edges(Stage& s) {
  Darkroom room{s};
  while (s.next())
    room.filter("edges", room.source.current());
}

void separable_blur(Stage& s) {
  Darkroom room{s};
  const Slider radius(s, "radius", 0, 24, 6);
  while (s.next()) {
    const auto picture = room.source.current();
    const cl::Image2D between = empty_image(room.context, picture->width, picture->height);
    const cl::Image2D out = empty_image(room.context, picture->width, picture->height);
    const TwoPasses passes = blur_in_two(room.queue, room.program.kernel("blur_line"), radius,
                                         room.upload(*picture), between, out);
    const auto result = room.download(out);
    room.source.save(*result);

    const double side = 2 * radius + 1;
    s.show(Image{"After the rows", room.download(between)});
    s.show(Image{"After the columns too", result});
    s.show(Bars{"Reads that each pixel needs",
                "",
                {{"one square", side * side}, {"two lines", 2 * side, Tone::good}}});
    s.time("rows", passes.rows);
    s.time("columns", passes.columns);
  }
}

void tiled_blur(Stage& s) {
  Darkroom room{s};
  Cells tile{.title = "tile of a 4 by 2 group, with its halo", .columns = 8};
  for (int i = 0; i < 8 * 6; ++i) {
    const bool own = i % 8 >= 2 && i % 8 < 6 && i / 8 >= 2 && i / 8 < 4;
    tile.values.push_back(i);
    tile.tones.push_back(own ? Tone::accent : Tone::muted);
  }
  room.remark = tile;
  while (s.next()) {
    const std::size_t side = group_side(room.queue, room.program.kernel("tiled_blur"));
    room.filter("tiled_blur", room.source.current(), tile_for(side));
    if (s.device_info().type == DeviceType::cpu)
      s.show(
          Note{"On a CPU, local memory is ordinary memory, so the time says little about a "
               "GPU's. The replay shows the saving on any device.",
               Tone::muted});
  }
}

void despeckle(Stage& s) {
  Darkroom room{s};
  const Slider percent(s, "specks %", 0, 50, 8);
  while (s.next()) {
    Picture speckled = *room.source.current();
    std::mt19937 random(1);
    for (std::size_t i = 0; i < speckled.rgba.size(); i += 4)
      if (static_cast<int>(random() % 100) < percent)
        std::fill_n(&speckled.rgba[i], 3, random() % 2 * 255);
    room.filter("despeckle", std::make_shared<const Picture>(std::move(speckled)));
  }
}

}  // namespace

int main(int argc, char** argv) {
  return run_lesson(argc, argv, "10_image_filters",
                    {{"filter_modes", filter_modes},
                     {"address_modes", address_modes},
                     {"texel_centres", texel_centres},
                     {"diagonal_bug", diagonal_bug},
                     {"convolve", convolve},
                     {"edges", edges},
                     {"separable_blur", separable_blur},
                     {"tiled_blur", tiled_blur},
                     {"despeckle", despeckle}},
                    ExtraFlags::picture);
}
