#include "stage/live_lesson.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "os/editor.hpp"
#include "os/paths.hpp"
#include "stage/reloader.hpp"
#include "stage/runner.hpp"

namespace clsandbox {
namespace {

const Step& current_step(Backstage& backstage) {
  return backstage.lesson()
      .steps[backstage.read([](const Shared& state) { return state.shown.step; })];
}

void or_notify(Backstage& backstage, const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& failure) {
    backstage.notify(failure.what(), Tone::bad);
  }
}

}  // namespace

const Lesson& LiveLesson::lesson() const {
  return backstage_.lesson();
}

const Course& LiveLesson::course() const {
  return backstage_.course;
}

const LessonText& LiveLesson::text() const {
  return backstage_.production.text;
}

const Machine& LiveLesson::machine() const {
  return backstage_.machine;
}

const Flags& LiveLesson::flags() const {
  return backstage_.flags;
}

fs::path LiveLesson::workspace_folder() const {
  return backstage_.workspace.folder();
}

LessonState LiveLesson::state() const {
  const std::lock_guard lock(backstage_.mutex);
  if (!std::exchange(backstage_.shared.scene_taken, true))
    backstage_.changed.notify_all();
  return backstage_.shared.shown;
}

void LiveLesson::start(WindowHooks hooks) {
  backstage_.hooks = std::move(hooks);
  backstage_.reloader->start();
  backstage_.runner->start();
}

void LiveLesson::stop() {
  backstage_.lifeline.tell(Lifeline::closing, "yes");
  backstage_.update([](Shared& state) { state.stopping = true; });
  backstage_.runner->join();
  backstage_.reloader->join();
  backstage_.hooks = {};
}

bool LiveLesson::finished() const {
  return backstage_.read([](const Shared& state) { return state.finished; });
}

void LiveLesson::go_to_step(std::size_t step) {
  const auto [now, device] = backstage_.read(
      [](const Shared& state) { return std::pair(state.shown.step, state.shown.device); });
  if (step == now || step >= lesson().steps.size())
    return;
  const Step& next = lesson().steps[step];
  const Progress progress =
      backstage_.read([](const Shared& state) { return state.shown.progress; });
  backstage_.print_event(step_event(next, progress));
  backstage_.enter(step, device);
}

void LiveLesson::go_to_lesson(const std::string& lesson, const std::string& step) {
  std::string words = program_path(lesson).string();
  if (!fs::exists(words)) {
    notify(fmt::format("{} has not been built. Run ./run to build it.", lesson), Tone::bad);
    return;
  }
  words += "\n--workspace\n" + workspace_folder().string();
  if (!step.empty())
    words += "\n--step\n" + step;
  if (flags().json)
    words += "\n--json";
  if (!flags().window_size.empty())
    words += "\n--window\n" + flags().window_size;
  backstage_.update([&](Shared& state) {
    if (state.shown.device)
      words += fmt::format("\n--device\n{}", *state.shown.device);
    if (state.presenting)
      words += "\n--present";
    backstage_.lifeline.tell(Lifeline::open, words);
    state.finished = true;
  });
}

void LiveLesson::choose_device(int index) {
  const DeviceInfo& device = machine().devices.at(index);
  if (device.works())
    backstage_.enter(backstage_.read([](const Shared& state) { return state.shown.step; }), index);
  else
    notify(fmt::format("{} cannot be used. {}", device.name, device.fault), Tone::bad);
}

void LiveLesson::set_control(const std::string& name, double value) {
  backstage_.learner_acted();
  backstage_.update([&](Shared& state) {
    for (Control& control : state.shown.controls) {
      if (control.name != name)
        continue;
      if (control.kind == Control::Kind::button)
        ++state.input.values[name];
      else if (value != control.value)
        state.input.values[name] = control.value = value;
    }
  });
}

void LiveLesson::apply_setting(const std::string& setting) {
  backstage_.update([&](Shared& state) { state.input.settings.push_back(setting); });
}

void LiveLesson::set_viewport(const std::string& title, const Viewport& viewport) {
  const std::lock_guard lock(backstage_.mutex);
  Shared& state = backstage_.shared;
  // Only a step that has a Canvas for the image draws again when it moves.
  const auto canvas = state.canvases.find(title);
  if (canvas == state.canvases.end() || canvas->second == viewport)
    return;
  state.input.viewports[title] = canvas->second = viewport;
  backstage_.changed.notify_all();
}

void LiveLesson::add_stroke(const std::string& title, const Stroke& stroke) {
  backstage_.update([&](Shared& state) { state.input.strokes[title].push_back(stroke); });
}

void LiveLesson::drop_file(const fs::path& file) {
  backstage_.update([&](Shared& state) { state.input.dropped = file; });
}

std::optional<fs::path> LiveLesson::editable_file() {
  const Step& step = current_step(backstage_);
  if (!step.has_file())
    return std::nullopt;
  if (fs::path chosen = backstage_.read([](const Shared& state) { return state.chosen_file; });
      !chosen.empty())
    return chosen;
  std::optional<fs::path> own;
  or_notify(backstage_, [&] { own = backstage_.workspace.adopt(lesson(), step); });
  return own;
}

void LiveLesson::open_in_editor() {
  if (const std::optional<fs::path> file = editable_file())
    or_notify(backstage_, [&] { start_editor(*file); });
}

void LiveLesson::reset() {
  or_notify(backstage_, [&] {
    if (const auto backup = backstage_.workspace.reset(lesson(), current_step(backstage_)))
      notify(fmt::format("Your version is kept as {}.", shown_path(*backup)));
    backstage_.update([](Shared& state) { state.shown.kernel.shadows_a_save = false; });
  });
}

void LiveLesson::use_file(const fs::path& file) {
  backstage_.update([&](Shared& state) { state.chosen_file = file; });
}

void LiveLesson::show_next_hint() {
  const Step& step = current_step(backstage_);
  const auto found = text().steps.find(step.name);
  const int available =
      found == text().steps.end() ? 0 : static_cast<int>(found->second.hints.size());
  const int before = state().progress.of(step.name).hints;
  backstage_.record([&] { backstage_.workspace.record_hint(step, available); });
  // The hint shows even where progress is not kept.
  backstage_.update([&](Shared& state) {
    int& hints = state.shown.progress.steps[step.name].hints;
    hints = std::max(hints, std::min(before + 1, available));
  });
}

std::vector<DiffLine> LiveLesson::solution_diff() const {
  std::vector<DiffLine> lines;
  or_notify(backstage_, [&] {
    const auto source =
        backstage_.read([](const Shared& state) { return state.shown.kernel.source; });
    lines = diff_lines(source ? source->files[0].text : "",
                       read_file(lesson().solution_file(current_step(backstage_))));
  });
  return lines;
}

void LiveLesson::want_replay(bool wanted) {
  if (backstage_.read([](const Shared& state) { return state.replay_wanted; }) != wanted)
    backstage_.update([&](Shared& state) { state.replay_wanted = wanted; });
}

void LiveLesson::set_presenting(bool presenting) {
  backstage_.update([&](Shared& state) {
    state.presenting = presenting;
    state.shown.progress = {};
  });
  backstage_.record([] {});
}

void LiveLesson::notify(const std::string& text, Tone tone) {
  backstage_.notify(text, tone);
}

void LiveLesson::dismiss(int message_id) {
  backstage_.update([&](Shared& state) {
    std::erase_if(state.shown.messages, [&](const Message& old) { return old.id == message_id; });
  });
}

}  // namespace clsandbox
