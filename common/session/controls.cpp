#include "clsandbox/controls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

#include "clsandbox/stage.hpp"
#include "clsandbox/text.hpp"
#include "session/runner.hpp"

namespace clsandbox {
namespace {

Runner& runner_of(const Stage& stage) {
  return *stage.session().runner;
}

double parse_choice(const Control& control, const std::string& text) {
  const std::vector<std::string>& choices = control.choices;
  for (const bool whole : {true, false})
    for (std::size_t i = 0; i < choices.size(); ++i) {
      const std::string choice = lower_case(choices[i]);
      if (whole ? choice == lower_case(text) : choice.find(lower_case(text)) != std::string::npos)
        return static_cast<double>(i);
    }
  std::string all;
  for (const std::string& choice : choices)
    all.append(all.empty() ? "" : ", ").append(choice);
  throw BadInput(fmt::format("{} cannot be \"{}\". It is one of: {}.", control.name, text, all));
}

}  // namespace

double parse_control_value(const Control& control, const std::string& text) {
  if (control.kind == Control::Kind::choice)
    return parse_choice(control, text);
  if (control.kind == Control::Kind::toggle) {
    const bool on = text == "on" || text == "true" || text == "1";
    if (!on && text != "off" && text != "false" && text != "0")
      throw BadInput(fmt::format("{} cannot be \"{}\". It is on or off.", control.name, text));
    return on ? 1 : 0;
  }
  char* end = nullptr;
  const bool real = control.kind == Control::Kind::real;
  const double value = real ? std::strtof(text.c_str(), &end) : std::strtod(text.c_str(), &end);
  const bool fits = !text.empty() && *end == '\0' && value >= control.low &&
                    value <= control.high && (real || value == std::floor(value));
  if (!fits || (control.powers_of_two && !std::has_single_bit(static_cast<std::uint64_t>(value))))
    throw BadInput(fmt::format("{} cannot be \"{}\". It is a {} from {:.10g} to {:.10g}.",
                               control.name, text,
                               control.powers_of_two ? "power of two"
                               : real                ? "number"
                                                     : "whole number",
                               control.low, control.high));
  return value;
}

void drop_controls(Stage& stage) {
  runner_of(stage).drop_controls();
}

void controls_made(Stage& stage) {
  runner_of(stage).controls_made();
}

ControlHandle::ControlHandle(Stage& stage, const Control& control)
    : stage_(stage), name_(control.name) {
  runner_of(stage).add_control(control);
}

bool ControlHandle::changed() const {
  return runner_of(stage_).call.moved.contains(name_);
}

double ControlHandle::value() const {
  return runner_of(stage_).control(name_).value;
}

void ControlHandle::assign(double value) {
  runner_of(stage_).assign(name_, value);
}

Slider::Slider(Stage& stage, const std::string& name, int low, int high, int start, Scale scale)
    : ControlHandle(stage,
                    {.kind = Control::Kind::integer,
                     .name = name,
                     .value = static_cast<double>(start),
                     .low = static_cast<double>(low),
                     .high = static_cast<double>(high),
                     .logarithmic = scale == Scale::logarithmic ||
                                    (scale == Scale::automatic && low > 0 && high / low > 500),
                     .powers_of_two = scale == Scale::powers_of_two}) {}

RealSlider::RealSlider(Stage& stage, const std::string& name, float low, float high, float start)
    : ControlHandle(stage, {Control::Kind::real, name, start, low, high}) {}

Choice::Choice(Stage& stage, const std::string& name, std::vector<std::string> choices,
               std::size_t start, char key)
    : ControlHandle(stage, {.kind = Control::Kind::choice,
                            .name = name,
                            .value = static_cast<double>(start),
                            .high = static_cast<double>(choices.size()) - 1,
                            .choices = choices,
                            .key = key}),
      choices_(std::move(choices)) {}

Toggle::Toggle(Stage& stage, const std::string& name, bool start, char key)
    : ControlHandle(stage, {.kind = Control::Kind::toggle,
                            .name = name,
                            .value = start ? 1.0 : 0.0,
                            .high = 1,
                            .key = key}) {}

Button::Button(Stage& stage, const std::string& name, char key)
    : ControlHandle(stage,
                    {.kind = Control::Kind::button, .name = name, .high = 1000, .key = key}) {}

Canvas::Canvas(Stage& stage, std::string title, bool drawable)
    : stage_(stage), title_(std::move(title)) {
  stage.session().update_entry(runner_of(stage).call.entry, [&](SessionState& state) {
    state.canvases[title_] = {};
    if (drawable)
      state.shown.drawable.insert(title_);
  });
}

Viewport Canvas::viewport(double whole_width, double whole_height) const {
  const std::map<std::string, Viewport>& viewports = runner_of(stage_).viewports;
  // A view of another, larger whole is out of date.
  if (const auto found = viewports.find(title_); found != viewports.end()) {
    const Region& region = found->second.region;
    constexpr double rounding = 1.001;
    if (region.width > 0 && region.height > 0 && found->second.width > 0 &&
        found->second.height > 0 && region.x + region.width <= whole_width * rounding &&
        region.y + region.height <= whole_height * rounding)
      return found->second;
  }
  const double scale = 512 / std::max(whole_width, whole_height);
  return {{0, 0, whole_width, whole_height},
          std::max(1, static_cast<int>(whole_width * scale)),
          std::max(1, static_cast<int>(whole_height * scale))};
}

std::vector<Stroke> Canvas::strokes() const {
  return runner_of(stage_).call.input.strokes[title_];
}

}  // namespace clsandbox
