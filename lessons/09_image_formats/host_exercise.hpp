#pragma once

#include <clsandbox/steps.hpp>

#include <clsandbox/host_task.hpp>

namespace clsandbox {

inline HostRun host_image_run(std::size_t width, std::size_t height, std::size_t pitch) {
  const Bytes rows = Random(width * 1000 + height).bytes(pitch * height);
  std::vector<double> negative;
  for (std::size_t y = 0; y < height; ++y)
    for (std::size_t byte = 0; byte < width * 4; ++byte) {
      const int value = rows[y * pitch + byte];
      negative.push_back(byte % 4 == 3 ? value : 255 - value);
    }
  return {.label = fmt::format("{} x {} pixels, rows {} bytes apart", width, height, pitch),
          .input = joined({width, height, pitch}, rows),
          .expected = negative,
          .tolerance = 1,
          .columns = width,
          .channels = 4,
          .row_pitch = pitch == width * 4 ? 0 : pitch};
}

inline Step host_image_step() {
  const auto runs = [] {
    return std::vector{host_image_run(4, 4, 16),  host_image_run(5, 3, 32),
                       host_image_run(1, 7, 8),   host_image_run(300, 1, 1200),
                       host_image_run(1, 300, 4), host_image_run(19, 11, 128)};
  };
  return {.name = "host_image",
          .kind = StepKind::host_exercise,
          .host = std::make_shared<HostTask>(HostTask{runs})};
}

}  // namespace clsandbox
