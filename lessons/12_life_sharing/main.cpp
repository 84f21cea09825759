// The OpenCL that this lesson teaches is in host.hpp: read that first.

#include "live_steps.hpp"
#include "universe.hpp"
#include "vertices.hpp"

int main(int argc, char** argv) {
  using namespace lesson;
  serve_sharing_trial(argc, argv, sharing_tests());
  return run_lesson(argc, argv, "12_life_sharing",
                    {{"gl_textures", gl_textures},
                     {"shared_context", sharing_context},
                     {"acquire_release", acquire_release},
                     {"three_paths", three_paths},
                     exercise("life_image"),
                     exercise("texture_repeat"),
                     {"shared_vertices", shared_vertices},
                     {"life_families", life_families},
                     {"life_universe", life_universe}},
                    ExtraFlags::life_sharing);
}
