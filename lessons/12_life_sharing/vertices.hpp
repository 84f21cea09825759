#pragma once

#include <clsandbox/lesson.hpp>

namespace clsandbox {

/// The step in which a kernel writes the vertices that OpenGL draws.
void shared_vertices(Stage& s);

}  // namespace clsandbox
