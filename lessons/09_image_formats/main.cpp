// The OpenCL that this lesson teaches is in host.hpp: read that first.

#include "live_steps.hpp"

int main(int argc, char** argv) {
  using namespace lesson;
  return run_lesson(argc, argv, "09_image_formats",
                    {{"load_picture", load_picture_step},
                     {"raw_bytes", raw_bytes},
                     {"format_table", format_table},
                     {"channel_order", channel_order},
                     {"row_pitch", row_pitch},
                     {"channel_type", channel_type},
                     {"expand_rgb", expand_rgb},
                     {"grayscale", grayscale},
                     {"byte_order", byte_order},
                     {"argb_bug", argb_bug},
                     {"apply_palette", apply_palette}},
                    ExtraFlags::picture);
}
