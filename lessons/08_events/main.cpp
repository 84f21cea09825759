// The OpenCL that this lesson teaches is in host.hpp: read that first.

#include "live_steps.hpp"

int main(int argc, char** argv) {
  using namespace lesson;
  return run_lesson(argc, argv, "08_events",
                    {{"event_times", event_times},
                     {"non_blocking", non_blocking},
                     {"wait_lists", wait_lists},
                     {"mapping", mapping},
                     {"overlap", overlap},
                     {"seam_bug", seam_bug},
                     {"break_even", break_even}});
}
