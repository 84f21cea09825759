#pragma once

// How each rung of the matrix ladder is built and launched. Plain OpenCL.

#include <array>

#include "../shared/ladder/tuning.hpp"
#include "host.hpp"

namespace clsandbox {

inline constexpr std::array<Rung, 6> matmul_rungs{
    {{"naive", "ladder/1_naive.cl"},
     {"coalesced", "ladder/2_coalesced.cl"},
     {"tiled", "ladder/3_tiled.cl"},
     {"registers", "ladder/4_registers.cl"},
     {"tiles and registers", "ladder/5_tiles_and_registers.cl"},
     {"double-buffered", "ladder/6_double_buffered.cl"}}};

struct MatmulPlan {
  Cover cover;
  std::string options;
};

inline MatmulPlan plan_matmul(std::size_t rung, Hardware hardware, const Shape& shape) {
  if (rung < 3)
    return {{.rows_first = rung == 0}, "-D TILE=16"};

  MatmulPlan plan{{.group_x = 8, .group_y = 8, .columns = 8, .rows = 8}};
  std::size_t depth = 4;
  if (rung > 3) {
    // NVIDIA's work-items have up to 255 registers, which hold 128 sums. Others get 64.
    const bool roomy = hardware == Hardware::nvidia && rung == 5;
    plan.cover = {
        .group_x = 16, .group_y = roomy ? 8U : 16U, .columns = 8, .rows = roomy ? 16U : 8U};
    depth = hardware == Hardware::nvidia ? 16 : 8;
    plan.options = define("ITEMS_X", plan.cover.group_x) + define("ITEMS_Y", plan.cover.group_y) +
                   define("QUADS_X", plan.cover.columns / 4) +
                   define("QUADS_Y", plan.cover.rows / 4) + define("DEPTH", depth);
  }
  if (shape.n % (plan.cover.group_x * plan.cover.columns) == 0 &&
      shape.m % (plan.cover.group_y * plan.cover.rows) == 0 && shape.k % depth == 0)
    plan.options += " -D WHOLE_BLOCKS";
  return plan;
}

}  // namespace clsandbox
