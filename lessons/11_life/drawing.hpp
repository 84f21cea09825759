#pragma once

// How the steps' results are shown. Nothing here is needed to use OpenCL.

#include <algorithm>
#include <clsandbox/lesson.hpp>

#include "../shared/life/board.hpp"

namespace lesson {

using namespace clsandbox;

inline Image draw_brain(const std::vector<std::uint8_t>& cells, BoardSize size) {
  // Ready, firing, resting, and any value that a cell should never have.
  constexpr std::uint8_t colours[4][4] = {
      {10, 14, 26, 255}, {255, 244, 214, 255}, {48, 110, 230, 255}, {255, 96, 32, 255}};
  auto picture = std::make_shared<Picture>(Picture{size.width, size.height});
  for (const std::uint8_t cell : cells)
    picture->rgba.insert(picture->rgba.end(), colours[std::min<int>(cell, 3)],
                         colours[std::min<int>(cell, 3)] + 4);
  return {.title = "brain", .picture = picture};
}

}  // namespace lesson
