// The OpenCL that this lesson teaches is in host.hpp: read that first.

#include "live_steps.hpp"

int main(int argc, char** argv) {
  using namespace lesson;
  return run_lesson(argc, argv, "10_image_filters",
                    {{"filter_modes", filter_modes},
                     {"address_modes", address_modes},
                     {"texel_centres", texel_centres},
                     {"diagonal_bug", diagonal_bug},
                     {"convolve", convolve},
                     {"edges", edges},
                     {"separable_blur", separable_blur},
                     {"tiled_blur", tiled_blur},
                     {"despeckle", despeckle}},
                    ExtraFlags::picture);
}
