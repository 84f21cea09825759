#pragma once

#include "clsandbox/files.hpp"

namespace clsandbox {

/// Opens a file in $VISUAL if that editor has a window of its own, or else in the desktop's choice.
/// Throws BadInput.
void start_editor(const fs::path& file);

}  // namespace clsandbox
