#include <algorithm>
#include <array>
#include <clsandbox/steps.hpp>
#include <cmath>

using namespace clsandbox;

namespace {

/// A random picture, and the means to make a filter's case from it.
struct Source {
  GridSize size;
  Bytes bytes = size.random().bytes(4 * size.cells());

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
  // Far from zero, since the tolerance is relative and a neighbour may leak in by a rounding.
  const std::vector<float> in = size.random().floats(4 * size.cells(), 1, 2);
  const std::vector<float> reds = reds_of(in);
  return size.run("texel_centres", {input_image("in", size.width, size.height, in),
                                    sampler("sampler", {.normalised = true, .linear = true}),
                                    output("out", reds, relative(reds, 0.001), size.width)});
}

Case read_back_case(const GridSize& size) {
  std::vector<float> in = size.random().floats(4 * size.cells());
  if (size.width == 4 && size.height == 4)
    for (std::size_t i = 0; i < 16; ++i)
      in[4 * i] = static_cast<float>(i + 1);
  return size.run("read_back", {input_image("in", size.width, size.height, in),
                                output("out", reds_of(in), {1e-5}, size.width)});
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

Case blur_line_case(const GridSize& size) {
  const Source source{size};
  const int radius = (size.width + 2 * size.height) % 4;
  const int down = size.height > size.width ? 1 : 0;
  // Lopsided, so that walking the line backwards shows.
  const std::vector<float> weights =
      size.random().floats(2 * radius + 1, 0.3F / (2 * radius + 1), 1.4F / (2 * radius + 1));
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
  return {{signature}, for_sizes(grid_sizes(), make), {}, [=] { return make(shown); }};
}

}  // namespace

std::vector<Step> steps_10_image_filters() {
  const auto filter = [](const char* name, const char* middle = "") {
    return fmt::format("{}(read_only image2d_t in, {}write_only image2d_t out)", name, middle);
  };
  return {
      {"filter_modes", StepKind::demo,
       on_grids(filter("magnify", "sampler_t sampler, "), magnify_case)},
      {"address_modes", StepKind::demo,
       on_grids(filter("look_around", "sampler_t sampler, "), look_around_case)},
      {"texel_centres", StepKind::exercise,
       on_grids("texel_centres(read_only image2d_t in, sampler_t sampler, global float *out)",
                texel_centres_case)},
      {"diagonal_bug", StepKind::bug_hunt,
       on_grids("read_back(read_only image2d_t in, global float *out)", read_back_case,
                {4, 4, 2, 2})},
      {"convolve", StepKind::demo,
       on_grids(filter("convolve", "constant float *weights, int radius, "), convolve_case)},
      {"edges", StepKind::exercise, on_grids(filter("edges"), edges_case)},
      {"separable_blur", StepKind::exercise,
       on_grids(filter("blur_line", "constant float *weights, int radius, int2 way, "),
                blur_line_case)},
      {"tiled_blur", StepKind::exercise,
       on_grids(filter("tiled_blur", "local float4 *tile, "), tiled_blur_case, {8, 4, 4, 4})},
      {"despeckle", StepKind::exercise, on_grids(filter("despeckle"), despeckle_case)},
  };
}
