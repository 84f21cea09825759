#pragma once

// How each rung of Life's ladder is built and launched. Plain OpenCL.

#include <algorithm>
#include <array>

#include "../shared/ladder/tuning.hpp"

namespace clsandbox {

inline constexpr std::array<Rung, 6> life_rungs{{{"a byte per cell", "ladder/1_bytes.cl"},
                                                 {"a bit per cell", "ladder/2_bits.cl"},
                                                 {"strips", "ladder/3_strips.cl"},
                                                 {"eight gates", "ladder/4_circuit.cl"},
                                                 {"many generations", "ladder/5_generations.cl"},
                                                 {"shared edges", "life_fastest.cl"}}};

/// Two boards that take turns. Past the first rung, cell x is bit x % 32 of its row's word x / 32.
struct Torus {
  cl_int width = 0, height = 0;
  cl::Buffer now, next;
};

struct LifePlan {
  std::string options;
  int generations = 1;      ///< In one launch of life_many. The kernel `life` always makes one.
  std::size_t columns = 0;  ///< Work-items across the board.
  std::size_t strips = 0;   ///< And down it.
  std::size_t group = 128;
  bool exact_group = false;  ///< The kernel was built for this size of group.
};

/// What life_fastest.cl leaves to the host.
struct Lanes {
  int words = 2;
  int generations = 10;
};

/// The lanes of a window: a CPU's widest vector, or a GPU's warp.
inline std::size_t count_lanes(const cl::Device& device, Hardware hardware) {
  if (hardware != Hardware::vector_cpu)
    return 32;
  return device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_INT>() >= 16 ? 16 : 8;
}

/// The best that sweeps found on an H200, and on a processor with AVX2.
inline Lanes best_lanes(const cl::Device& device, Hardware hardware, int width) {
  if (hardware != Hardware::vector_cpu)
    return {2, hardware == Hardware::nvidia ? 10 : 8};
  // Windows of equal size, each small enough for all its generations to stay in the cache.
  const std::size_t words = divide_up(width, 32);
  const std::size_t window = divide_up(words, divide_up(words, 134)) + 2;
  return {static_cast<int>(divide_up(window, count_lanes(device, hardware))), 16};
}

/// Each strip repeats 2 × `generations` rows, so strips should be tall; but there must be enough of
/// them to keep every compute unit busy until the end.
inline std::size_t count_strips(const cl::Device& device, Hardware hardware, std::size_t groups,
                                std::size_t height, std::size_t generations) {
  const std::size_t slots = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>() *
                            (hardware == Hardware::vector_cpu ? 1UL : 8UL);
  const std::size_t filling = std::max<std::size_t>(1, slots / groups);
  const std::size_t strips = std::clamp(height / (32 * generations), filling, 4 * filling);
  // Some drivers end long loops early, or stop a kernel that holds up the display.
  return std::max(std::min(strips, height / (2 * generations)), divide_up(height, 2048));
}

inline std::string board_options(int width) {
  return width % 32 == 0 ? " -D WHOLE_WORDS" : "";
}

inline LifePlan plan_fastest_life(const cl::Device& device, Hardware hardware, int width,
                                  int height, Lanes choice) {
  LifePlan plan{board_options(width) + define("WORDS", choice.words) +
                    define("GENERATIONS", choice.generations),
                choice.generations};
  const std::size_t lanes = count_lanes(device, hardware);
  plan.options += hardware == Hardware::nvidia ? " -D NVIDIA" : define("LANES", lanes);
  if (hardware == Hardware::vector_cpu)
    plan.options += " -D VECTOR_LANES";
  plan.group = hardware == Hardware::vector_cpu ? 1 : lanes;
  plan.exact_group = true;
  const std::size_t windows = divide_up(divide_up(width, 32), lanes * choice.words - 2);
  plan.columns = windows * plan.group;
  plan.strips = count_strips(device, hardware, windows, height, choice.generations);
  return plan;
}

inline LifePlan plan_life(std::size_t rung, const cl::Device& device, Hardware hardware, int width,
                          int height) {
  if (rung == 5)
    return plan_fastest_life(device, hardware, width, height, best_lanes(device, hardware, width));

  LifePlan plan{.options = board_options(width),
                .columns = rung == 0 ? width : divide_up(width, 32),
                .strips = divide_up(height, rung < 2 ? 1 : 32)};
  if (rung == 3 && hardware == Hardware::nvidia)
    plan.options += " -D NVIDIA";
  if (rung == 4) {
    plan.generations = 8;
    plan.strips = divide_up(height, 256);
    plan.options += define("GENERATIONS", plan.generations);
  }
  return plan;
}

/// Enqueues any number of generations. Afterwards torus.now is the newest board.
inline void enqueue_life(const cl::CommandQueue& queue, const cl::Program& program,
                         const LifePlan& plan, Torus& torus, int generations) {
  const auto repeat = [&](const char* name, int launches) {
    if (launches == 0)
      return;
    cl::Kernel kernel(program, name);
    const std::size_t group =
        plan.exact_group ? plan.group : group_within_limit(queue, kernel, plan.group);
    const cl::NDRange items(divide_up(plan.columns, group) * group, plan.strips);
    for (int i = 0; i < launches; ++i) {
      set_arguments(kernel, torus.now, torus.next, torus.width, torus.height);
      queue.enqueueNDRangeKernel(kernel, cl::NullRange, items, {group, 1});
      std::swap(torus.now, torus.next);
    }
  };
  const int whole_launches = plan.generations > 1 ? generations / plan.generations : 0;
  repeat("life_many", whole_launches);
  repeat("life", generations - whole_launches * plan.generations);
}

}  // namespace clsandbox
