// The OpenCL that this lesson teaches is in host.hpp: read that first.

#include "live_steps.hpp"

int main(int argc, char** argv) {
  using namespace lesson;
  return run_lesson(argc, argv, "05_histogram",
                    {{"lost_counts", [](Stage& s) { count_picture(s, true); }},
                     {"tickets", tickets},
                     {"histogram", [](Stage& s) { count_picture(s, false); }},
                     {"contention", contention},
                     {"local_bins", local_bins},
                     {"find_light", light}},
                    ExtraFlags::picture);
}
