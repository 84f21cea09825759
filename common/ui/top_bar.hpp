#pragma once

#include "ui/pane.hpp"

namespace clsandbox {

enum class BarRequest { none, help, present };

/// The lesson menu, the strip of steps and the device picker.
BarRequest draw_top_bar(const Frame& frame, Rect area);

/// "04 Dot product" for 04_dot_product.
std::string lesson_label(const Lesson& lesson);

/// The lesson before (-1) or after (1) the open one; null if there is none.
const Lesson* neighbour_lesson(const LiveLesson& lesson, int direction);

/// Goes on to the next device that works.
void choose_next_device(const Frame& frame);

}  // namespace clsandbox
