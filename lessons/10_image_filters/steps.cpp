#include <algorithm>
#include <array>
#include <clsandbox/steps.hpp>
#include <cmath>
#include <map>

using namespace clsandbox;

namespace {

/// Every device with images takes this.
constexpr std::size_t longest_side = 8192;

/// A random picture, and the means to make a filter's case from it.
struct Source {
  GridSize size;
  Bytes bytes = size.random().pixels(size.cells(), size.draw);

  Argument in() const { return input_image("in", size.width, size.height, bytes); }
  Argument any_out() const { return output_image("out", size.width, size.height); }

  /// `filter(near, channel)` gives one channel of one pixel. `near(dx, dy)` reads that channel of a
  /// neighbour, clamped to the edge.
  template <typename Filter>
  Argument out(Filter filter) const {
    const int width = size.width, height = size.height;
    std::vector<float> values(bytes.size());
    for (int i = 0; i < 4 * width * height; ++i) {
      const auto near = [&](int dx, int dy) {
        const int x = std::clamp(i / 4 % width + dx, 0, width - 1);
        const int y = std::clamp(i / 4 / width + dy, 0, height - 1);
        return bytes[4 * (y * width + x) + i % 4] / 255.0;
      };
      values[i] = std::clamp<double>(filter(near, i % 4), 0, 1);
    }
    return output_image("out", size.width, size.height, values);
  }
};

Case magnify_case(const GridSize& size) {
  return size.run("magnify", {Source{{2, 2}}.in(), sampler("sampler", {.linear = true}),
                              Source{size}.any_out()});
}

Case look_around_case(const GridSize& size) {
  const Source source{size};
  const SamplerArgument repeating{.normalised = true, .addressing = Addressing::repeat};
  return size.run("look_around", {source.in(), sampler("sampler", repeating), source.any_out()});
}

std::vector<float> reds_of(const std::vector<float>& texels) {
  std::vector<float> reds(texels.size() / 4);
  for (std::size_t i = 0; i < reds.size(); ++i)
    reds[i] = texels[4 * i];
  return reds;
}

Case texel_centres_case(const GridSize& size) {
  // The tolerance is relative, and a neighbour may leak in by a rounding. So the texels of one
  // image are of like size.
  const std::map<Draw, float> scales{{Draw::ordinary, 2},    {Draw::ties, 0},
                                     {Draw::tiny, 1e-12F},   {Draw::ends, -0.5F},
                                     {Draw::lowest, -1e15F}, {Draw::highest, 1e15F}};
  std::vector<float> in = size.random().floats(4 * size.cells(), 0.5F, 1);
  in[in.size() - 4] = 1;
  for (float& value : in)
    value *= scales.at(size.draw);
  const std::vector<float> reds = reds_of(in);
  return size.run("texel_centres", {input_image("in", size.width, size.height, in),
                                    sampler("sampler", {.normalised = true, .linear = true}),
                                    output("out", reds, relative(reds, 0.001), size.width)});
}

Case read_back_case(const GridSize& size) {
  std::vector<float> in = size.random().floats(4 * size.cells(), size.draw);
  if (size.width == 4 && size.height == 4)
    for (std::size_t i = 0; i < 16; ++i)
      in[4 * i] = static_cast<float>(i + 1);
  return size.run("read_back",
                  {input_image("in", size.width, size.height, in),
                   output("out", reds_of(in), relative_to_largest(in, 5e-6), size.width)});
}

Case convolve_case(const GridSize& size) {
  const Source source{size};
  return size.run("convolve", {source.in(), input("weights", std::vector(9, 1.0F / 9), 3),
                               int_value("radius", 1), source.any_out()});
}

Case edges_case(const GridSize& size) {
  const Source source{size};
  const auto steepness = [](const auto& near, int channel) {
    double gx = 0, gy = 0;
    for (int i = -1; i <= 1; ++i) {
      gx += (2 - std::abs(i)) * (near(1, i) - near(-1, i));
      gy += (2 - std::abs(i)) * (near(i, 1) - near(i, -1));
    }
    return channel == 3 ? 1 : std::hypot(gx, gy) / 2;
  };
  return size.run("edges", {source.in(), source.out(steepness)});
}

Case blur_line_of(const GridSize& size, const std::vector<float>& weights, int down) {
  const Source source{size};
  const int radius = weights.size() / 2;

  const auto blurred = [&](const auto& near, int) {
    double sum = 0;
    for (int i = -radius; i <= radius; ++i)
      sum += weights[i + radius] * near(i * (1 - down), i * down);
    return sum;
  };
  Case made = size.run("blur_line",
                       {source.in(), input("weights", weights), int_value("radius", radius),
                        vector_value("way", std::vector{1 - down, down}), source.out(blurred)});
  made.label += fmt::format(", radius {}, along a {}", radius, down == 1 ? "column" : "row");
  return made;
}

/// Lopsided, so that walking the line backwards shows.
std::vector<float> random_weights(const GridSize& size, std::size_t radius) {
  const std::size_t count = 2 * radius + 1;
  return size.random().floats(count, 0.3F / count, std::min(1.0F, 1.4F / count));
}

Case blur_line_case(const GridSize& size) {
  const std::size_t radius = size.cells() > 256 ? 1 : (size.width + 2 * size.height) % 4;
  const bool down = size.width == 1 || (size.height > 1 && size.height % 3 != 1);
  return blur_line_of(size, random_weights(size, radius), down ? 1 : 0);
}

std::vector<Case> blur_line_cases() {
  std::vector<Case> cases = for_sizes(grids_up_to(longest_side), blur_line_case)();
  const auto wide = [](const GridSize& size, std::size_t radius, int down) {
    return blur_line_of(size, random_weights(size, radius), down);
  };
  // Many weights too small to matter alone, as in the tails of a bell.
  std::vector<float> tails(49, 0.0009F);
  tails[24] = 0.8F;
  cases.insert(
      cases.end(),
      {blur_line_of({5, 2, 2, 2}, {1}, 0), blur_line_of({2, 7, 2, 4}, {0.3F, 0, 0.2F, 0, 0.4F}, 1),
       blur_line_of({4, 2, 4, 1}, tails, 0), wide({13, 2, 4, 2}, 10, 0), wide({2, 19, 2, 8}, 17, 1),
       wide({27, 1, 16, 16}, 24, 0), wide({1, 27, 16, 16}, 24, 1), wide({2, 1, 256, 1}, 24, 0),
       wide({1, 2, 1, 256}, 24, 1)});
  return cases;
}

Case tiled_blur_case(const GridSize& size) {
  const Source source{size};
  const auto mean = [](const auto& near, int) {
    double sum = 0;
    for (int dy = -2; dy <= 2; ++dy)
      for (int dx = -2; dx <= 2; ++dx)
        sum += near(dx, dy);
    return sum / 25;
  };
  const std::size_t tile = (size.group_width + 4) * (size.group_height + 4);
  const std::size_t groups = ListSize{size.width, size.group_width}.groups() *
                             ListSize{size.height, size.group_height}.groups();
  Case made =
      size.run("tiled_blur", {source.in(), local_array<float>("tile", 4 * tile), source.out(mean)});
  // Half as much again lets a few texels be fetched twice.
  made.budgets = {{Counted::image_reads, 1.5 * tile, static_cast<double>(groups), "work-group",
                   "Let the group read each texel of its tile once, into local memory."}};
  return made;
}

Case despeckle_case(const GridSize& size) {
  const Source source{size};
  const auto median = [](const auto& near, int) {
    std::array<double, 9> values{};
    for (int i = 0; i < 9; ++i)
      values[i] = near(i % 3 - 1, i / 3 - 1);
    std::sort(values.begin(), values.end());
    return values[4];
  };
  return size.run("despeckle", {source.in(), source.out(median)});
}

Contract on_grids(const std::string& signature, Case (*make)(const GridSize&),
                  const GridSize& shown = {6, 4, 4, 2}) {
  return {{signature}, for_sizes(grids_up_to(longest_side), make), {}, [=] { return make(shown); }};
}

/// A demo needs only a trial.
Contract demo_on_grids(const std::string& signature, Case (*make)(const GridSize&)) {
  Contract demo = on_grids(signature, make);
  demo.cases = for_sizes(grid_sizes(), make);
  return demo;
}

}  // namespace

std::vector<Step> steps_10_image_filters() {
  const auto filter = [](const char* name, const char* middle = "") {
    return fmt::format("{}(read_only image2d_t in, {}write_only image2d_t out)", name, middle);
  };
  Contract blur_line = on_grids(
      filter("blur_line", "constant float *weights, int radius, int2 way, "), blur_line_case);
  blur_line.cases = blur_line_cases;
  Contract tiled_blur =
      on_grids(filter("tiled_blur", "local float4 *tile, "), tiled_blur_case, {8, 4, 4, 4});
  std::vector<GridSize> with_longest_tiles = grids_up_to(longest_side);
  with_longest_tiles.insert(with_longest_tiles.end(), {{256, 1, 256, 1}, {1, 256, 1, 256}});
  tiled_blur.cases = for_sizes(with_longest_tiles, tiled_blur_case);
  return {
      {"filter_modes", StepKind::demo,
       demo_on_grids(filter("magnify", "sampler_t sampler, "), magnify_case)},
      {"address_modes", StepKind::demo,
       demo_on_grids(filter("look_around", "sampler_t sampler, "), look_around_case)},
      {"texel_centres", StepKind::exercise,
       on_grids("texel_centres(read_only image2d_t in, sampler_t sampler, global float *out)",
                texel_centres_case)},
      {"diagonal_bug", StepKind::bug_hunt,
       on_grids("read_back(read_only image2d_t in, global float *out)", read_back_case,
                {4, 4, 2, 2})},
      {"convolve", StepKind::demo,
       demo_on_grids(filter("convolve", "constant float *weights, int radius, "), convolve_case)},
      {"edges", StepKind::exercise, on_grids(filter("edges"), edges_case)},
      {"separable_blur", StepKind::exercise, blur_line},
      {"tiled_blur", StepKind::exercise, tiled_blur},
      {"despeckle", StepKind::exercise, on_grids(filter("despeckle"), despeckle_case)},
  };
}
