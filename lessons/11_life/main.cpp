// The OpenCL that this lesson teaches is in host.hpp: read that first.

#include "live_steps.hpp"

int main(int argc, char** argv) {
  using namespace lesson;
  return run_lesson(argc, argv, "11_life",
                    {{"ping_pong", ping_pong},
                     {"torus", torus},
                     exercise("life", "glider"),
                     exercise("life_seam", "glider"),
                     {"life_rules", ping_pong},
                     {"life_bits", life_bits},
                     {"brians_brain", brians_brain},
                     {"life_ladder", life_ladder},
                     {"life_fastest", life_fastest}},
                    ExtraFlags::life);
}
