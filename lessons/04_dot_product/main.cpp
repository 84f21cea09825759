// The OpenCL that this lesson teaches is in host.hpp: read that first.

#include "live_steps.hpp"

int main(int argc, char** argv) {
  using namespace lesson;
  return run_lesson(argc, argv, "04_dot_product",
                    {{"products", products},
                     {"local_memory", local_memory},
                     {"tree", tree},
                     {"dot", dot},
                     {"second_pass", second_pass},
                     {"float_error", float_error},
                     {"dot_ladder", dot_ladder}});
}
