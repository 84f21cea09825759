#pragma once

#include "ui/pane.hpp"

namespace clsandbox {

/// Draws the step's controls, and takes their room off the bottom of `area`.
void draw_controls(const Frame& frame, Rect& area);

/// The same for the scene's timings and reports. Returns the height that they took.
float draw_figures(const Frame& frame, Rect& area, float least_height);

/// Works the control that has this key. False if none has.
bool press_control(const Frame& frame, const Key& key);

/// "Space" or "R"; empty for a control without a key.
std::string key_name(const Control& control);

}  // namespace clsandbox
