// The OpenCL that this lesson teaches is in host.hpp: read that first.

#include "live_steps.hpp"

int main(int argc, char** argv) {
  using namespace lesson;
  return run_lesson(argc, argv, "06_prefix_sum",
                    {{"running_total", running_total},
                     {"scan_rounds", scan_rounds},
                     {"horizon", horizon},
                     {"across_groups", across_groups},
                     {"carry_bug", carry_bug},
                     {"compaction", compaction},
                     {"split", split}});
}
