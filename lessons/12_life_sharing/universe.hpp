#pragma once

#include <clsandbox/lesson.hpp>

namespace clsandbox {

/// Lesson 11's fastest kernel on a board far larger than the screen. Only the view is a texture.
void life_universe(Stage& s);

}  // namespace clsandbox
