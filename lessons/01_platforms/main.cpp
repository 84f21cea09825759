// The OpenCL that this lesson teaches is in host.hpp: read that first.

#include "live_steps.hpp"

int main(int argc, char** argv) {
  using namespace lesson;
  return run_lesson(argc, argv, "01_platforms",
                    {{"paint", explained<paint>},
                     {"platforms", platforms},
                     {"limits", explained<limits>},
                     {"choosing", explained<choosing>}});
}
