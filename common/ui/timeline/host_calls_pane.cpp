#include "ui/timeline/host_calls_pane.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "tracing/layer.hpp"
#include "tracing/timeline.hpp"

namespace clsandbox {
namespace {

constexpr std::size_t commands_drawn = 48;

Colour colour_of(std::optional<WorkKind> kind) {
  if (!kind)
    return mix(colour::rule, colour::faint, 0.45F);
  constexpr std::array<std::size_t, 5> series{0, 1, 2, 4, 3};
  return series_colour(series.at(static_cast<std::size_t>(*kind)));
}

std::string work_text(const HostCall& call) {
  if (!call.work)
    return "";
  if (call.work->emulated)
    return "\nEmulated by copying, so it is not timed.";
  if (call.work->queue.empty())
    return "\nThe copy is part of this call.";
  if (!call.work->on_device)
    return "\nThe driver has given no time for the device's work.";
  return fmt::format("\nThe device worked for {}.",
                     elapsed_text(call.work->on_device->milliseconds()));
}

std::string call_details(const HostCall& call) {
  std::string text = fmt::format("Call {}: {}\n", call.number, call.function);
  for (const CallArgument& argument : call.arguments)
    text += fmt::format("    {} = {}\n", argument.name, argument.value);
  return fmt::format("{}It gave {} after {}.{}", text, call.result,
                     elapsed_text(call.on_host.milliseconds()), work_text(call));
}

/// The values alone, and without those that nearly every call repeats.
std::string short_arguments(const HostCall& call) {
  if (call.arguments.size() == 1)
    return call.arguments[0].value;
  std::string text;
  for (const CallArgument& argument : call.arguments) {
    if (argument.name == "context" || argument.name == "queue" || argument.name == "event_ret" ||
        (argument.name == "offset" && argument.value == "0") || argument.value.starts_with("0x") ||
        (argument.value == "NULL" && argument.name != "local_size") || argument.name == "work_dim")
      continue;
    const bool speaks = argument.value.find_first_of("{0123456789") != 0 &&
                        argument.name != "blocking" && argument.value != "NULL";
    text += fmt::format("{}{}{}", text.empty() ? "" : ", ", speaks ? "" : argument.name + " ",
                        argument.value);
  }
  return text;
}

std::string mistake_text(const Mistake& mistake) {
  return fmt::format("{}{}: {}", mistake.function,
                     mistake.times > 1 ? fmt::format(" ({} times)", mistake.times) : "",
                     mistake.message);
}

void draw_notice(const Painter& paint, const Rect& area, std::string_view text) {
  paint.text(paint.theme.body, area.min(), colour::soft, text, area.w);
}

/// A round length of time that takes at most `most`.
double round_time(double most) {
  const double power = std::pow(10.0, std::floor(std::log10(most)));
  return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

void draw_scale(const Painter& paint, const CallTimeline& timeline, Rect row) {
  const Font& font = paint.theme.caption;
  if (timeline.milliseconds <= 0)
    return paint.label(font, row, colour::soft,
                       "Only the order is shown: there are no device times.");
  const double time = round_time(timeline.milliseconds / 4);
  const Rect ruler = row.cut_left(static_cast<float>(time / timeline.milliseconds) * row.w);
  const float y = ruler.centre().y;
  paint.line({ruler.x, y}, {ruler.right(), y}, colour::soft);
  for (const float x : {ruler.x, ruler.right()})
    paint.line({x, y - paint.px(4)}, {x, y + paint.px(4)}, colour::soft);
  row.cut_left(paint.px(6));
  paint.label(font, row, colour::soft, elapsed_text(time));
  paint.label(font, row, colour::soft,
              timeline.breaks.empty() ? "time →" : "grey bands: idle time, cut short     time →",
              Align::right);
}

class HostCallsPane : public Pane {
 public:
  bool available(const Frame& frame) const override {
    return frame.state.has_function || frame.step().host != nullptr;
  }
  void set_open(LiveLesson& /*lesson*/, bool open) override { watch(open); }
  void draw(const Frame& frame, Rect area) override;

 private:
  void watch(bool watched);
  void refresh(const LessonState& state);
  void draw_header(const Painter& paint, Rect row, bool live);
  void draw_mistakes(const Painter& paint, Rect& area);
  void draw_timeline(const Painter& paint, Rect area);
  void draw_bar(const Painter& paint, const TimelineBar& bar, Colour fill, Rect track,
                Stretch room);
  void draw_list(const Painter& paint, const Rect& area);

  LayerControl* layer_ = nullptr;
  std::shared_ptr<const Trace> trace_;
  CallTimeline timeline_;
  std::uint64_t version_ = 0;
  std::uint64_t chosen_ = 0;                ///< A call's number.
  std::optional<std::uint64_t> scroll_to_;  ///< Likewise.
  bool frozen_ = false, shows_all_ = false;
};

void HostCallsPane::watch(bool watched) {
  layer_ = loaded_layer();
  if (layer_ != nullptr)
    layer_->set_watched(watched);
}

void HostCallsPane::refresh(const LessonState& state) {
  // The layer is loaded by the lesson's first OpenCL call, which may come after the pane opens.
  if (layer_ == nullptr)
    watch(true);
  std::shared_ptr<const Trace> latest = trace_;
  if (!state.has_function) {
    if (!state.kernel.checking)
      latest = state.kernel.verdict ? state.kernel.verdict->calls : nullptr;
  } else if (layer_ != nullptr && (!trace_ || (!frozen_ && layer_->version() != version_))) {
    version_ = layer_->version();
    latest = std::make_shared<const Trace>(layer_->trace());
  }
  if (latest == trace_)
    return;
  trace_ = latest;
  if (!trace_ || trace_->calls.empty())
    return;
  const std::size_t first = state.has_function ? start_of_latest_pass(*trace_) : 0;
  timeline_ = lay_out_timeline(*trace_, first, commands_drawn);
  scroll_to_ = trace_->calls[first].number;
  if (!timeline_.lanes.empty()) {
    std::size_t first_drawn = trace_->calls.size();
    for (const TimelineLane& lane : timeline_.lanes)
      for (const TimelineBar& bar : lane.bars)
        first_drawn = std::min(first_drawn, bar.call);
    scroll_to_ = trace_->calls[first_drawn].number;
  }
  if (!state.has_function && !trace_->mistakes.empty())
    scroll_to_ = trace_->mistakes.front().call;
}

void HostCallsPane::draw(const Frame& frame, Rect area) {
  const Painter& paint = frame.paint;
  const LessonState& state = frame.state;
  refresh(state);
  area = area.inset(paint.px(12), paint.px(6));
  if (!trace_ && state.has_function && state.scene)
    return draw_notice(paint, area, why_no_layer());
  if (!trace_ || trace_->calls.empty())
    return draw_notice(paint, area,
                       state.has_function
                           ? "This step has made no OpenCL call yet."
                           : "Your program's calls appear here once it builds and makes some.");

  draw_header(paint, area.cut_top(paint.px(26)), state.has_function);
  area.cut_top(paint.px(4));
  draw_mistakes(paint, area);
  if (!timeline_.lanes.empty()) {
    const float wanted = paint.px(30) * static_cast<float>(timeline_.lanes.size()) + paint.px(24);
    draw_timeline(paint, area.cut_top(std::min(wanted, area.h * 0.6F)));
  }
  paint.fill(area.cut_top(1), colour::rule);
  draw_list(paint, area);
}

void HostCallsPane::draw_header(const Painter& paint, Rect row, bool live) {
  const auto look = [](bool on) { return on ? ButtonLook::chosen : ButtonLook::plain; };
  if (live && paint.button_right(row, "Freeze", {}, look(frozen_)))
    frozen_ = !frozen_;
  if (paint.button_right(row, "All calls", {}, look(shows_all_)))
    shows_all_ = !shows_all_;
  if (trace_->emulated_sharing)
    paint.chip_right(row, "sharing is emulated", Tone::accent);
  paint.label(paint.theme.bold, row, colour::ink,
              fmt::format("What the host asked of the device: {} calls", trace_->calls_made));
}

void HostCallsPane::draw_mistakes(const Painter& paint, Rect& area) {
  const Font& font = paint.theme.caption;
  const float pad = paint.px(5);
  const float width = area.w - paint.px(14);
  float height = 0;
  for (const Mistake& mistake : trace_->mistakes)
    height += font.height(mistake_text(mistake), width - 2 * pad) + 3 * pad;
  if (height == 0)
    return;
  const ScrollArea scroll("mistakes", area.cut_top(std::min(height, area.h * 0.35F)), height);
  Rect rest = scroll.content();
  rest.w = width;
  for (const Mistake& mistake : trace_->mistakes) {
    const std::string text = mistake_text(mistake);
    const Rect card = rest.cut_top(font.height(text, width - 2 * pad) + 2 * pad);
    rest.cut_top(pad);
    paint.fill(card, wash_of(Tone::bad), paint.px(4));
    paint.text(font, {card.x + pad, card.y + pad}, colour::ink, text, width - 2 * pad);
    if (paint.hovered(card) && ImGui::IsMouseClicked(ImGuiMouseButton_Left))
      scroll_to_ = chosen_ = mistake.call;
  }
}

void HostCallsPane::draw_timeline(const Painter& paint, Rect area) {
  const Font& font = paint.theme.caption;
  float name_width = 0;
  for (const TimelineLane& lane : timeline_.lanes)
    name_width = std::max(name_width, font.width(lane.name) + paint.px(12));
  Rect names = area.cut_left(name_width);
  draw_scale(paint, timeline_, area.cut_bottom(paint.px(24)));
  const float pitch = std::floor(area.h / static_cast<float>(timeline_.lanes.size()));
  const auto x_of = [&](double place) { return area.x + static_cast<float>(place) * area.w; };

  for (const TimelineBreak& gap : timeline_.breaks) {
    const Rect band{x_of(gap.place.from), area.y, x_of(gap.place.to) - x_of(gap.place.from),
                    area.h};
    paint.fill(band, colour::well);
    if (paint.hovered(band))
      paint.tooltip(fmt::format("The device was idle for {}.", elapsed_text(gap.milliseconds)));
  }
  for (const TimelineLane& lane : timeline_.lanes) {
    const Rect name = names.cut_top(pitch);
    paint.label(font, name, colour::ink, lane.name);
    const Rect track = Rect{area.x, name.y, area.w, pitch}.inset(0, pitch / 8);
    for (std::size_t i = 0; i < lane.bars.size(); ++i) {
      // Only the last label may stand before its bar, where the one before it leaves room.
      const bool last = i + 1 == lane.bars.size();
      const double free_from = i == 0 ? 0 : lane.bars[i - 1].place.to + 0.35;
      draw_bar(paint, lane.bars[i], colour_of(lane.kind), track,
               {last ? free_from : 1, last ? 1 : lane.bars[i + 1].place.from});
    }
  }
}

void HostCallsPane::draw_bar(const Painter& paint, const TimelineBar& bar, Colour fill, Rect track,
                             Stretch room) {
  const Font& font = paint.theme.caption;
  const HostCall& call = trace_->calls[bar.call];
  const float width = static_cast<float>(bar.place.to - bar.place.from) * track.w;
  const Rect box{track.x + static_cast<float>(bar.place.from) * track.w, track.y,
                 std::max(width - 1, paint.px(3)), track.h};
  paint.fill(box, fill, paint.px(2));
  if (call.number == chosen_)
    paint.outline(box, colour::ink, paint.px(2), paint.px(2));

  const float pad = paint.px(4);
  const float free_from = track.x + static_cast<float>(room.from) * track.w;
  const float free_to = track.x + static_cast<float>(room.to) * track.w;
  const Rect after{box.right() + pad, box.y, free_to - box.right() - 2 * pad, box.h};
  const Rect before{free_from, box.y, box.x - pad - free_from, box.h};
  const std::string with_time =
      bar.timed ? fmt::format("{}: {}", bar.label, elapsed_text(bar.milliseconds)) : bar.label;
  for (const std::string& text : {with_time, bar.label, bar.label.substr(0, bar.label.find(','))}) {
    const float needed = font.width(text);
    if (needed < box.w - 2 * pad)
      paint.label(font, box.inset(pad, 0), readable_on(fill), text);
    else if (needed < after.w)
      paint.label(font, after, colour::soft, text);
    else if (needed < before.w)
      paint.label(font, before, colour::soft, text, Align::right);
    else
      continue;
    break;
  }
  if (paint.hovered(box)) {
    paint.tooltip(call_details(call));
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
      scroll_to_ = chosen_ = call.number;
  }
}

void HostCallsPane::draw_list(const Painter& paint, const Rect& area) {
  const Font& font = paint.theme.small_code;
  const float pitch = std::ceil(font.size + paint.px(3));
  std::vector<const HostCall*> rows;
  for (const HostCall& call : trace_->calls)
    if (shows_all_ || !call.is_bookkeeping())
      rows.push_back(&call);

  // Room below the last row lets the list start where the timeline does.
  const float height = pitch * static_cast<float>(rows.size());
  const ScrollArea scroll("calls", area, height > area.h ? height + area.h - 4 * pitch : height);
  if (const std::optional<std::uint64_t> wanted = std::exchange(scroll_to_, std::nullopt)) {
    const auto row = std::find_if(rows.begin(), rows.end(),
                                  [&](const HostCall* call) { return call->number >= *wanted; });
    scroll.scroll_to(pitch * static_cast<float>(row - rows.begin()));
  }
  Rect rest = scroll.content();
  rest.w -= paint.px(14);
  for (const HostCall* call : rows) {
    Rect row = rest.cut_top(pitch);
    if (!scroll.shows(row.y, pitch))
      continue;
    const bool mistaken =
        std::any_of(trace_->mistakes.begin(), trace_->mistakes.end(),
                    [&](const Mistake& mistake) { return mistake.call == call->number; });
    if (mistaken || call->number == chosen_)
      paint.fill(row, mistaken ? wash_of(Tone::bad) : colour::lit);
    if (paint.hovered(row))
      paint.tooltip(call_details(*call));
    paint.label(font, row.cut_left(font.width(std::to_string(rows.back()->number)) + 1),
                colour::faint, std::to_string(call->number), Align::right);
    const Rect mark = row.cut_left(paint.px(18));
    if (call->work)
      paint.fill(mark.inset(paint.px(5), paint.px(4)), colour_of(call->work->kind), paint.px(2));
    paint.label(font, row.cut_right(font.width("0000.0 ms")), colour::soft,
                call->work && call->work->emulated ? "emulated"
                                                   : elapsed_text(call->on_host.milliseconds()),
                Align::right);
    const auto put = [&](Colour ink, const std::string& text) {
      paint.label(font, row.cut_left(std::min(font.width(text) + font.width(" "), row.w)), ink,
                  text);
    };
    put(colour::ink, call->function);
    if (call->result != "CL_SUCCESS" && !call->result.starts_with("0x"))
      put(call->error != 0 ? colour::bad : colour::good, "→ " + call->result);
    put(colour::soft, fmt::format("({})", short_arguments(*call)));
  }
}

}  // namespace

std::unique_ptr<Pane> make_host_calls_pane() {
  return std::make_unique<HostCallsPane>();
}

}  // namespace clsandbox
