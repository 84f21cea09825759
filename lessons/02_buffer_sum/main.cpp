// The OpenCL that this lesson teaches is in host.hpp: read that first.

#include "live_steps.hpp"

int main(int argc, char** argv) {
  using namespace lesson;
  return run_lesson(
      argc, argv, "02_buffer_sum",
      {{"host_cycle", host_cycle},
       {"round_up", [](Stage& s) { sum_in_groups(s, false); }},
       {"sum", [](Stage& s) { sum_in_groups(s, true); }}});
}
