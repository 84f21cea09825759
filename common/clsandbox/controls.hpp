#pragma once

// Controls appear in the order in which a step makes them, before its loop. Their values outlive
// the step's function, change only in Stage::next(), and can be given as --set NAME=VALUE.

#include <cstdint>
#include <string>
#include <vector>
#include "clsandbox/views.hpp"

namespace clsandbox {

/// A slider, choice, switch or button, as the window draws it.
struct Control {
  enum class Kind { integer, real, choice, toggle, button };
  Kind kind = Kind::integer;
  std::string name;
  double value = 0;  ///< For a choice, the index.
  double low = 0, high = 0;
  bool logarithmic = false;
  bool powers_of_two = false;
  std::vector<std::string> choices;
  /// A lower-case letter or ' ' that presses it, flips it or moves to the next choice.
  char key = 0;
};

/// The part of an Image that the window shows, and how many screen pixels it has for it.
struct Viewport {
  Region region;  ///< Within the whole.
  int width = 0, height = 0;
  bool operator==(const Viewport&) const = default;
};

/// A movement of the mouse with its button down, in the coordinates of the whole.
struct Stroke {
  double from_x = 0, from_y = 0, to_x = 0, to_y = 0;
  bool erase = false;  ///< With Shift held.
};

class Stage;

/// For a step whose controls follow from its kernel, and so are made inside the loop. Call the
/// first before the loop and before each new set; --set and the window wait until the second.
void drop_controls(Stage& stage);
void controls_made(Stage& stage);

/// What all controls have in common.
class ControlHandle {
 public:
  /// Whether the learner changed it just before this pass.
  bool changed() const;

 protected:
  ControlHandle(Stage& stage, const Control& control);
  double value() const;
  void assign(double value);

 private:
  Stage& stage_;
  std::string name_;
};

/// How a slider spreads its values. `automatic` is logarithmic for a wide range above 0.
enum class Scale { automatic, linear, logarithmic, powers_of_two };

/// A whole number from `low` to `high`.
class Slider : public ControlHandle {
 public:
  Slider(Stage& stage, const std::string& name, int low, int high, int start,
         Scale scale = Scale::automatic);
  operator int() const { return static_cast<int>(value()); }
  void set(int number) { assign(number); }
};

/// The same for a float.
class RealSlider : public ControlHandle {
 public:
  RealSlider(Stage& stage, const std::string& name, float low, float high, float start);
  operator float() const { return static_cast<float>(value()); }
  void set(float number) { assign(number); }
};

/// One of a list. `key` moves on to the next.
class Choice : public ControlHandle {
 public:
  Choice(Stage& stage, const std::string& name, std::vector<std::string> choices,
         std::size_t start = 0, char key = 0);
  std::size_t index() const { return static_cast<std::size_t>(value()); }
  const std::string& text() const { return choices_.at(index()); }
  void set(std::size_t index) { assign(static_cast<double>(index)); }

 private:
  std::vector<std::string> choices_;
};

/// On or off.
class Toggle : public ControlHandle {
 public:
  Toggle(Stage& stage, const std::string& name, bool start, char key = 0);
  operator bool() const { return value() != 0; }
  void set(bool on) { assign(on ? 1 : 0); }
};

/// True in the pass after it was pressed.
class Button : public ControlHandle {
 public:
  Button(Stage& stage, const std::string& name, char key = 0);
  /// How often it was pressed just before this pass.
  int presses() const { return static_cast<int>(value()); }
  explicit operator bool() const { return presses() > 0; }
};

/// The learner's zoom, pan and mouse on the Image with the same title.
class Canvas {
 public:
  /// Where `drawable`, the left button draws and the right one pans.
  Canvas(Stage& stage, std::string title, bool drawable = false);
  /// What to draw of a whole of this size. Until the window has said, and headless, all of it.
  Viewport viewport(double whole_width, double whole_height) const;
  /// Those made just before this pass.
  std::vector<Stroke> strokes() const;

 private:
  Stage& stage_;
  std::string title_;
};

}  // namespace clsandbox
