#include <clsandbox/steps.hpp>

#include "host_exercise.hpp"
#include "ladder_cases.hpp"

using namespace clsandbox;

namespace {

constexpr std::size_t longest_side = 70'000;

Case life_case(const GridSize& size) {
  const Bytes now = random_board(size);
  const Bytes next = next_generation(now, size.width, size.height);
  return size.run("life", {input("now", now, size.width), output("next", next, {}, size.width),
                           int_value("width", size.width), int_value("height", size.height)});
}

std::size_t words_per_row(const GridSize& size) {
  return (size.width + 31) / 32;
}

std::vector<std::uint32_t> packed(const Bytes& cells, const GridSize& size) {
  std::vector<std::uint32_t> words(words_per_row(size) * size.height);
  for (std::size_t y = 0; y < size.height; ++y)
    for (std::size_t x = 0; x < size.width; ++x)
      words[y * words_per_row(size) + x / 32] |= std::uint32_t{cells[y * size.width + x]} << x % 32;
  return words;
}

/// Rows of part of a word, of whole words, and of one cell more or less.
std::vector<GridSize> word_sizes() {
  return {{3, 3, 1, 1},  {32, 3, 1, 2}, {33, 4, 2, 2},   {63, 3, 4, 1},
          {64, 5, 1, 4}, {70, 7, 2, 3}, {161, 5, 32, 4}, {1000, 263, 16, 4, true}};
}

std::vector<GridSize> pack_sizes() {
  std::vector<GridSize> sizes = word_sizes();
  sizes.insert(sizes.begin(), {1, 1, 2, 2});
  sizes.insert(sizes.end(), {{31, 2, 16, 16},
                             {290, 1, 3, 1},
                             {2, 259, 1, 20},
                             {longest_side, 1, 96, 1, true},
                             {1, longest_side, 1, 96, true}});
  return with_every_draw(sizes, {70, 2, 2, 2});
}

Case one_item_a_word(Case launch, const GridSize& size) {
  launch.launches[0].items[0] = words_per_row(size);
  return launch;
}

/// The demos are there to be changed, so any result will do.
template <typename Cell>
Case demo_case(const GridSize& size, const std::vector<Cell>& now, std::size_t columns) {
  return size.run("generation",
                  {input("now", now, columns), free_output<Cell>("next", now.size(), columns),
                   int_value("width", size.width), int_value("height", size.height),
                   uint_value("birth", 0b1000), uint_value("survival", 0b1100)});
}

Case bytes_case(const GridSize& size) {
  return demo_case(size, random_board(size), size.width);
}

Case bits_case(const GridSize& size) {
  return one_item_a_word(demo_case(size, packed(random_board(size), size), words_per_row(size)),
                         size);
}

Case pack_case(const GridSize& size) {
  const Bytes cells = size.random().integers<std::uint8_t>(size.cells(), 0, 1, size.draw);
  return one_item_a_word(
      size.run("pack_cells", {input("cells", cells, size.width),
                              output("packed", packed(cells, size), {}, words_per_row(size)),
                              int_value("width", size.width), int_value("height", size.height)}),
      size);
}

Case brain_case(const GridSize& size) {
  const std::size_t width = size.width;
  const std::size_t height = size.height;
  Random random = size.random();
  Bytes now = random.integers<std::uint8_t>(size.cells(), 0, 2, size.draw);
  // In a crowded stretch, ready cells meet up to eight that fire.
  for (std::size_t i = 0; now.size() >= 100 && i < now.size() / 3; ++i)
    now[i] = random.chance(0.8) ? 1 : 0;
  Bytes next(now.size());
  for (std::size_t i = 0; i < now.size(); ++i) {
    int firing = 0;
    for (const std::size_t cell : block_on_torus(i % width, i / width, width, height))
      firing += now[cell] == 1;
    next[i] = now[i] == 0 ? firing == 2 : (now[i] + 1) % 3;
  }
  return size.run("brians_brain", {input("now", now, width), output("next", next, {}, width),
                                   int_value("width", width), int_value("height", height)});
}

}  // namespace

std::vector<Step> steps_11_life() {
  const Contract bytes{.signatures = {"generation(global const uchar *now, global uchar *next, "
                                      "int width, int height, uint birth, uint survival)"},
                       .cases = for_sizes(grid_sizes(3), bytes_case),
                       .showcase = [] {
                         return bytes_case({6, 4, 3, 2});
                       }};
  const Contract life{
      .signatures = {"life(global const uchar *now, global uchar *next, int width, int height)"},
      .cases = for_sizes(grids_up_to(longest_side, 3), life_case),
      .showcase = [] {
        return life_case({6, 4, 4, 2});
      }};
  const Contract bits{.signatures = {"generation(global const uint *now, global uint *next, "
                                     "int width, int height, uint birth, uint survival)"},
                      .cases = for_sizes(word_sizes(), bits_case),
                      .showcase = [] {
                        return bits_case({128, 4, 2, 2});
                      }};
  const Contract pack{
      .signatures = {"pack_cells(global const uchar *cells, global uint *packed, int width, "
                     "int height)"},
      .cases = for_sizes(pack_sizes(), pack_case),
      .showcase = [] {
        return pack_case({36, 4, 2, 2});
      }};
  const Contract brain{
      .signatures = {"brians_brain(global const uchar *now, global uchar *next, int width, "
                     "int height)"},
      .cases = for_sizes(grids_up_to(longest_side, 3), brain_case),
      .showcase = [] {
        return brain_case({6, 4, 4, 2});
      }};
  return {{"ping_pong", StepKind::demo, bytes},
          {"torus", StepKind::demo, bytes, "ping_pong"},
          {"life", StepKind::exercise, life},
          {"life_seam", StepKind::bug_hunt, life},
          {"life_rules", StepKind::demo, bytes, "ping_pong"},
          {"pack_cells", StepKind::exercise, pack},
          {"life_bits", StepKind::demo, bits},
          {"brians_brain", StepKind::exercise, brain},
          {"life_ladder", StepKind::demo, life},
          {"life_fastest", StepKind::demo, fastest_contract()},
          host_life_step()};
}
