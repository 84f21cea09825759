// The OpenCL that this lesson teaches is in host.hpp: read that first.

#include "live_steps.hpp"

int main(int argc, char** argv) {
  using namespace lesson;
  return run_lesson(argc, argv, "03_work_items",
                    {{"bindings", bindings},
                     {"grid", grid},
                     {"quarter_turn", quarter_turn},
                     {"corner_bug", corner_bug},
                     {"vectors", vectors},
                     {"tint", tint},
                     {"fractal", fractal},
                     {"private_memory", private_memory},
                     {"divergence", divergence},
                     {"group_sweep", group_sweep},
                     {"half_size", half_size}},
                    ExtraFlags::picture);
}
