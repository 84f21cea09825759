// The OpenCL that this lesson teaches is in host.hpp: read that first.

#include "live_steps.hpp"

int main(int argc, char** argv) {
  using namespace lesson;
  return run_lesson(argc, argv, "07_matrix_multiply",
                    {{"timing", timing},
                     {"matmul", [](Stage& s) { multiply(s, 1, false); }},
                     {"strides", strides},
                     {"coalesce", coalesce},
                     {"tiles", tiles},
                     {"eager_tiles", [](Stage& s) { multiply(s, 1, true); }},
                     {"transpose", transpose},
                     {"roofline", roofline},
                     {"matmul_blocks", [](Stage& s) { multiply(s, 4, false); }},
                     {"matmul_ladder", matmul_ladder}});
}
