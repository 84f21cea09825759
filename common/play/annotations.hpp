#pragma once

// The short comments of a sketch. Each function throws BadSource.

#include "play/comments.hpp"
#include "play/sketch.hpp"

namespace clsandbox {

/// Reads "LOW..HIGH = START" or "[COUNT] FILL". Any other comment is the author's own business.
void annotate(Variable& variable, const Comment& comment);

/// Reads a list such as "once, items n, group 64".
void apply_directive(const Comment& directive, SketchKernel& kernel, Sketch& sketch);

}  // namespace clsandbox
