#include <clsandbox/steps.hpp>

#include "host_exercise.hpp"

using namespace clsandbox;

namespace {

/// Every device with images takes this.
constexpr std::size_t longest_side = 8192;

/// Its draw is not the board's, so that an empty or a full board does not hide it.
Bytes noise(const GridSize& size) {
  const std::array draws{Draw::ordinary, Draw::ends, Draw::ordinary, Draw::ties};
  return Random(size.cells()).pixels(size.cells(), draws[size.height % draws.size()]);
}

Case life_image_case(const GridSize& size) {
  const Bytes now = random_board(size);
  const Bytes next = next_generation(now, size.width, size.height);
  // Only red holds the cell. The other channels come in as noise, and may go out as anything.
  Bytes pixels = noise(size);
  std::vector<float> expected(pixels.size());
  for (std::size_t i = 0; i < now.size(); ++i) {
    pixels[4 * i] = 255 * now[i];
    expected[4 * i] = next[i];
  }
  return size.run("life_image", {input_image("now", size.width, size.height, pixels),
                                 output_image("next", size.width, size.height, expected,
                                              {0, anything, anything, anything})});
}

/// A live cell has a colour, and a dead one is black. Alpha is noise.
Bytes coloured(const Bytes& cells, const GridSize& size) {
  Bytes pixels = noise(size);
  for (std::size_t i = 0; i < pixels.size(); ++i)
    if (i % 4 != 3)
      pixels[i] = cells[i / 4] * (i % 4 == 0 ? 255 : pixels[i]);
  return pixels;
}

/// The demo is there to be changed, so any result will do.
Case demo_case(const GridSize& size) {
  return size.run("generation",
                  {input_image("now", size.width, size.height, coloured(random_board(size), size)),
                   output_image("next", size.width, size.height), uint_value("birth", 0b1000),
                   uint_value("survival", 0b1100)});
}

Case vertices_case(const ListSize& size) {
  return size.run("place", {free_output<float>("vertices", 2 * size.n, 2), uint_value("n", size.n),
                            value("time", 1.5F)});
}

Case families_case(const GridSize& size) {
  const std::size_t width = size.width;
  const std::size_t height = size.height;
  const Bytes now = random_board(size);
  const Bytes next = next_generation(now, width, height);
  const Bytes pixels = coloured(now, size);
  std::vector<float> expected(pixels.size());
  Tolerance allowed;
  for (std::size_t cell = 0; cell < now.size(); ++cell) {
    const bool born = next[cell] > now[cell];
    const auto block = block_on_torus(cell % width, cell / width, width, height);
    for (std::size_t channel = 0; channel < 3 && next[cell] != 0; ++channel) {
      float parents = 0;
      for (const std::size_t near : block)
        parents += static_cast<float>(pixels[4 * near + channel]);
      const std::size_t i = 4 * cell + channel;
      expected[i] = (born ? parents / 3 : static_cast<float>(pixels[i])) / 255;
    }
    // Only an average needs rounding.
    const double rounding = born ? 1.0 / 255 : 0;
    allowed.insert(allowed.end(), {0, rounding, rounding, anything});
  }
  return size.run("life_families", {input_image("now", width, height, pixels),
                                    output_image("next", width, height, expected, allowed)});
}

/// A view that starts inside a board of 75×18 and, zoomed out, runs over its edges.
Case view_case(int shift) {
  std::vector<std::uint32_t> board = Random(1).integers<std::uint32_t>(54, 0, 0xFFFFFFFF);
  for (std::size_t last = 2; last < board.size(); last += 3)
    board[last] &= (1U << 11U) - 1;
  Case result = GridSize{5, 3, 4, 2}.run(
      "draw_view", {input("board", board, 3), int_value("width", 75), int_value("height", 18),
                    output_image("view", 5, 3), int_value("left", 60 >> shift << shift),
                    int_value("top", 12 >> shift << shift), int_value("shift", shift)});
  result.label += fmt::format(", shift = {}", shift);
  return result;
}

}  // namespace

std::vector<Step> steps_12_life_sharing() {
  const Contract demo{.signatures = {"generation(read_only image2d_t now, "
                                     "write_only image2d_t next, uint birth, uint survival)"},
                      .cases = for_sizes(grid_sizes(3), demo_case),
                      .showcase = [] {
                        return demo_case({6, 4, 3, 2});
                      }};
  const Contract life_image{
      .signatures = {"life_image(read_only image2d_t now, write_only image2d_t next)"},
      .cases = for_sizes(grids_up_to(longest_side, 3), life_image_case),
      .showcase = [] {
        return life_image_case({6, 4, 4, 2});
      }};
  const Contract vertices{.signatures = {"place(global float2 *vertices, uint n, float time)"},
                          .cases = for_sizes(list_sizes(), vertices_case),
                          .showcase = [] {
                            return vertices_case({14, 8});
                          }};
  const Contract families{
      .signatures = {"life_families(read_only image2d_t now, write_only image2d_t next)"},
      .cases = for_sizes(grids_up_to(longest_side, 3), families_case),
      .showcase = [] {
        return families_case({6, 4, 4, 2});
      }};
  const Contract view{
      .signatures = {"draw_view(global const uint *board, int width, int height, "
                     "write_only image2d_t view, int left, int top, int shift)"},
      .cases =
          [] {
            return std::vector{view_case(0), view_case(2), view_case(5), view_case(6)};
          },
      .showcase = [] { return view_case(1); }};
  return {{"gl_textures", StepKind::demo, demo},
          {"shared_context", StepKind::demo, demo, "gl_textures"},
          {"acquire_release", StepKind::demo, demo, "gl_textures"},
          {"three_paths", StepKind::demo, demo, "gl_textures"},
          {"life_image", StepKind::exercise, life_image},
          {"texture_repeat", StepKind::bug_hunt, life_image},
          {"shared_vertices", StepKind::demo, vertices},
          {"life_families", StepKind::exercise, families},
          {"life_universe", StepKind::demo, view},
          host_sharing_step(),
          from_scratch_step()};
}
