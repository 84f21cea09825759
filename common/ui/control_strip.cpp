#include "ui/control_strip.hpp"

#include <algorithm>
#include <cctype>

#include "clsandbox/text.hpp"
#include "ui/widgets/number_text.hpp"

namespace clsandbox {
namespace {

/// Places items from left to right, and starts a new row when one does not fit.
struct Flow {
  Flow(const std::vector<float>& widths, float width, float row_height, float gap, float row_gap) {
    ImVec2 at;
    places.reserve(widths.size());
    for (const float own : widths) {
      if (at.x > 0 && at.x + own > width)
        at = {0, at.y + row_height + row_gap};
      places.push_back({at.x, at.y, std::min(own, width), row_height});
      at.x += std::ceil(own) + gap;
    }
    height = at.y + row_height;
  }
  Rect place(std::size_t i, const Rect& area) const {
    return {area.x + places[i].x, area.y + places[i].y, places[i].w, places[i].h};
  }

  std::vector<Rect> places;
  float height = 0;
};

/// bytes_per_frame reads better with spaces, but CL_MEM_READ_ONLY is a name from code.
std::string spaced(std::string name) {
  if (name == lower_case(name))
    std::replace(name.begin(), name.end(), '_', ' ');
  return name;
}

float name_width(const Painter& paint, const Control& control) {
  const std::string key = key_name(control);
  return std::ceil(paint.theme.caption.width(spaced(control.name)) + paint.px(7) +
                   (key.empty() ? 0 : paint.theme.tiny_code.width(key) + paint.px(6)));
}

/// The width of all the choices side by side; 0 if they are too many for that.
float segments_width(const Painter& paint, const Control& control) {
  float width = 0;
  for (const std::string& choice : control.choices)
    width += paint.button_width(choice) + paint.px(2);
  return control.choices.size() <= 4 && width <= paint.px(300) ? width : 0;
}

float width_of(const Painter& paint, const Control& control) {
  switch (control.kind) {
    case Control::Kind::button:
      return paint.button_width(spaced(control.name), key_name(control));
    case Control::Kind::toggle:
      return name_width(paint, control) + paint.px(34);
    case Control::Kind::choice: {
      float longest = 0;
      for (const std::string& choice : control.choices)
        longest = std::max(longest, paint.button_width(choice) + paint.px(24));
      const float segments = segments_width(paint, control);
      return name_width(paint, control) +
             (segments > 0 ? segments : std::min(longest, paint.px(400)));
    }
    default:
      return name_width(paint, control) + paint.px(140);
  }
}

void draw_name(const Painter& paint, const Control& control, Rect area) {
  const std::string name = spaced(control.name);
  paint.label(paint.theme.caption, area.cut_left(paint.theme.caption.width(name) + paint.px(5)),
              colour::ink, name);
  area.y += paint.px(1);
  paint.label(paint.theme.tiny_code, area, colour::faint, key_name(control));
}

std::optional<double> draw_slider(const Control& control) {
  const ImGuiSliderFlags flags =
      ImGuiSliderFlags_AlwaysClamp | (control.logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
  if (control.powers_of_two) {
    const auto power_of = [](double value) {
      return static_cast<int>(std::lround(std::log2(std::max(value, 1.0))));
    };
    int power = power_of(control.value);
    if (ImGui::SliderInt("##value", &power, power_of(control.low), power_of(control.high),
                         full_number(control.value).c_str(),
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat))
      return std::ldexp(1.0, power);
  } else if (control.kind == Control::Kind::integer) {
    auto value = static_cast<ImS64>(control.value);
    const auto low = static_cast<ImS64>(control.low), high = static_cast<ImS64>(control.high);
    if (ImGui::SliderScalar("##value", ImGuiDataType_S64, &value, &low, &high, "%lld", flags))
      return static_cast<double>(value);
  } else {
    double value = control.value;
    if (ImGui::SliderScalar("##value", ImGuiDataType_Double, &value, &control.low, &control.high,
                            "%.4g", flags | ImGuiSliderFlags_NoRoundToFormat))
      return value;
  }
  return std::nullopt;
}

std::optional<double> draw_choice(const Painter& paint, const Control& control, Rect area) {
  const auto chosen = static_cast<std::size_t>(control.value);
  std::optional<double> result;
  if (segments_width(paint, control) > 0) {
    for (std::size_t i = 0; i < control.choices.size(); ++i) {
      if (paint.button(area.cut_left(paint.button_width(control.choices[i])), control.choices[i],
                       {}, i == chosen ? ButtonLook::primary : ButtonLook::plain))
        result = i;
      area.cut_left(paint.px(2));
    }
  } else if (ImGui::BeginCombo(
                 "##value", chosen < control.choices.size() ? control.choices[chosen].c_str() : "",
                 ImGuiComboFlags_HeightLarge)) {
    for (std::size_t i = 0; i < control.choices.size(); ++i)
      if (ImGui::Selectable(control.choices[i].c_str(), i == chosen))
        result = i;
    ImGui::EndCombo();
  }
  return result;
}

/// Returns the new value, if the learner gave it one.
std::optional<double> draw_control(const Painter& paint, const Control& control, Rect area) {
  if (control.kind == Control::Kind::button)
    return paint.button(area, spaced(control.name), key_name(control)) ? std::optional(1.0)
                                                                       : std::nullopt;
  if (control.kind == Control::Kind::toggle) {
    const bool on = control.value != 0, pressed = paint.clicked(area, "toggle");
    const Rect track = area.cut_left(paint.px(28)).inset(0, paint.px(4));
    area.cut_left(paint.px(6));
    paint.fill(track, on ? colour::good : mix(colour::rule, colour::faint, 0.5F), track.h / 2);
    paint.disc({on ? track.right() - track.h / 2 : track.x + track.h / 2, track.centre().y},
               track.h / 2 - paint.px(2), colour::paper);
    draw_name(paint, control, area);
    return pressed ? std::optional(on ? 0.0 : 1.0) : std::nullopt;
  }
  draw_name(paint, control, area.cut_left(name_width(paint, control)));
  ImGui::SetCursorScreenPos(area.min());

  ImGui::SetNextItemWidth(area.w);
  return control.kind == Control::Kind::choice ? draw_choice(paint, control, area)
                                               : draw_slider(control);
}

std::string text_of(const Report& report) {
  if (const auto* flag = std::get_if<bool>(&report.value))
    return *flag ? "yes" : "no";
  if (const auto* count = std::get_if<std::int64_t>(&report.value))
    return std::to_string(*count);
  if (const auto* number = std::get_if<double>(&report.value))
    return short_number(*number, 5);
  return std::get<std::string>(report.value);
}

}  // namespace

std::string key_name(const Control& control) {
  if (control.key == 0)
    return {};
  return control.key == ' ' ? "Space"
                            : std::string(1, static_cast<char>(std::toupper(control.key)));
}

void draw_controls(const Frame& frame, Rect& area) {
  const Painter& paint = frame.paint;
  const std::vector<Control>& controls = frame.state.controls;
  if (controls.empty())
    return;
  std::vector<float> widths;
  widths.reserve(controls.size());
  for (const Control& control : controls)
    widths.push_back(width_of(paint, control));
  const Flow flow(widths, area.w - paint.px(28), paint.px(24), paint.px(14), paint.px(6));
  const Rect strip = area.cut_bottom(flow.height + paint.px(16));
  paint.clear(strip, colour::panel);
  paint.fill({strip.x, strip.y, strip.w, 1}, colour::rule);
  for (std::size_t i = 0; i < controls.size(); ++i) {
    ImGui::PushID(controls[i].name.c_str());
    if (const auto value =
            draw_control(paint, controls[i], flow.place(i, strip.inset(paint.px(14), paint.px(8)))))
      frame.lesson.set_control(controls[i].name, *value);
    ImGui::PopID();
  }
}

float draw_figures(const Frame& frame, Rect& area, float least_height) {
  const Painter& paint = frame.paint;
  const Theme& theme = paint.theme;
  std::vector<std::pair<std::string, std::string>> figures;
  if (const auto& scene = frame.state.scene; scene && !scene->headlines.empty()) {
    figures = scene->headlines;
  } else if (scene) {
    for (const Timing& timing : scene->timings)
      figures.emplace_back(timing.label, timing.milliseconds > 0
                                             ? duration_text(timing.milliseconds)
                                             : "not measured");
    for (const Report& report : scene->reports)
      figures.emplace_back(spaced(report.name), text_of(report));
  }
  if (figures.empty())
    return 0;
  std::vector<float> widths;
  widths.reserve(figures.size());
  // Rounded up, so that a number that changes does not push its neighbours about.
  const float step = theme.small_code.width("000");
  for (const auto& figure : figures)
    widths.push_back(theme.caption.width(figure.first) + paint.px(6) +
                     std::ceil(theme.small_code.width(figure.second) / step) * step);
  const Flow flow(widths, area.w - paint.px(28), paint.px(18), paint.px(12), 0);
  const Rect strip = area.cut_bottom(std::max(flow.height + paint.px(10), least_height));
  paint.clear(strip, colour::panel);
  paint.fill({strip.x, strip.y, strip.w, 1}, colour::rule);
  for (std::size_t i = 0; i < figures.size(); ++i) {
    Rect place = flow.place(i, strip.inset(paint.px(14), paint.px(5)));
    paint.label(theme.caption, place.cut_left(theme.caption.width(figures[i].first) + paint.px(6)),
                colour::soft, figures[i].first);
    paint.label(theme.small_code, place, colour::ink, figures[i].second);
    if (paint.hovered(place) && theme.small_code.width(figures[i].second) > place.w)
      paint.tooltip(figures[i].second);
  }
  return strip.h;
}

bool press_control(const Frame& frame, const Key& key) {
  for (const Control& control : frame.state.controls) {
    if (control.key == 0 || !key.is(control.key))
      continue;
    double count =
        control.kind == Control::Kind::choice ? static_cast<double>(control.choices.size()) : 2;
    count = std::max(count, 1.0);
    frame.lesson.set_control(control.name,
                             control.kind == Control::Kind::button
                                 ? 1
                                 : std::fmod(control.value + (key.shift ? count - 1 : 1), count));
    return true;
  }
  return false;
}

}  // namespace clsandbox
