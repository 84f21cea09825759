#include "ui/demo_player.hpp"

#include <fmt/core.h>

#include <algorithm>
#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"
#include "os/paths.hpp"

namespace clsandbox {
namespace {

using namespace std::chrono_literals;

constexpr auto moment = 700ms;

bool sets(const Slide& slide, const std::string& name) {
  return std::any_of(slide.settings.begin(), slide.settings.end(),
                     [&name](const Slide::Setting& setting) { return setting.name == name; });
}

/// Long enough to read the caption and then look at the picture.
std::chrono::milliseconds reading_time(const Slide& slide) {
  return 1500ms + 35ms * static_cast<int>(slide.caption.size());
}

}  // namespace

DemoPlayer::DemoPlayer(LiveLesson& lesson)
    : lesson_(lesson),
      script_(read_demo_script(lesson.flags().demo, lesson.course())),
      plays_itself_(lesson.flags().play || !lesson.flags().record.empty()) {
  if (script_.lesson != lesson.lesson().name)
    throw BadInput(fmt::format("{0} is a script for lesson {1}. Try: clsandbox demo {0}",
                               script_.file.string(), script_.lesson));
  for (const Slide& slide : script_.slides)
    if (!slide.kernel.empty() && !kernels_.contains(slide.kernel)) {
      const Snapshot source =
          take_snapshot(slide.kernel, {.folders = {lesson.lesson().kernel_folder()}});
      // The lesson's own includes are found from anywhere; those beside the script are pasted in.
      const bool is_shipped =
          slide.kernel.string().starts_with(lesson.lesson().kernel_folder().string());
      kernels_[slide.kernel] =
          is_shipped || source.files.size() == 1 ? source.files[0].text : source.text;
    }
}

// The step runs a copy, so that a lecturer's edits change neither the script nor the course.
void DemoPlayer::use_kernel(const Slide& slide) {
  const fs::path workspace = lesson_.workspace_folder();
  const fs::path copy = workspace / "demos" / script_.file.stem() / slide.kernel.filename();
  if (fs::exists(copy)) {
    const std::string old = read_file(copy);
    if (std::none_of(kernels_.begin(), kernels_.end(),
                     [&old](const auto& kernel) { return kernel.second == old; }))
      write_file(
          workspace / "backups" /
              fmt::format("{}-demo-{}.cl", copy.stem().string(), content_hash(old).substr(0, 8)),
          old);
  }
  write_file(copy, kernels_.at(slide.kernel));
  lesson_.use_file(copy);
}

void DemoPlayer::remember_controls(const LessonState& state) {
  const Slide& slide = script_.slides[*index_];
  if (state.step != slide.step || left_as_.contains(*index_) || state.controls.empty())
    return;
  for (const Control& control : state.controls) {
    const auto is_set = [&control](const Slide& other) { return sets(other, control.name); };
    if (control.kind == Control::Kind::button || is_set(slide) ||
        std::none_of(script_.slides.begin(), script_.slides.end(), is_set))
      continue;
    left_as_[*index_].push_back(
        control.kind == Control::Kind::choice
            ? fmt::format("{}={}", control.name,
                          control.choices.at(static_cast<std::size_t>(control.value)))
            : fmt::format("{}={}", control.name, control.value));
  }
}

void DemoPlayer::go_to(const Frame& frame, Workbench& bench, std::size_t index) {
  if (index_)
    remember_controls(frame.state);
  index_ = index;
  complete_since_.reset();
  const Slide& slide = script_.slides[index];
  lesson_.go_to_step(slide.step);
  try {
    if (!slide.kernel.empty())
      use_kernel(slide);
  } catch (const Failure& failure) {
    if (plays_itself_)
      throw;
    lesson_.notify(failure.what(), Tone::bad);
  }
  if (const auto before = left_as_.find(index); before != left_as_.end())
    for (const std::string& setting : before->second)
      lesson_.apply_setting(setting);
  for (const auto* list : {&slide.settings, &slide.presses})
    for (const Slide::Setting& setting : *list)
      lesson_.apply_setting(fmt::format("{}={}", setting.name, setting.value));
  bench.show(lesson_, slide.step, slide.left);
  bench.show(lesson_, slide.step, slide.right);
}

bool DemoPlayer::is_complete(const Frame& frame, const Workbench& bench) const {
  const Slide& slide = script_.slides[*index_];
  const LessonState& state = frame.state;
  const auto& source = state.kernel.source;
  return state.step == slide.step && is_final(state) && bench.ready(frame) &&
         (slide.kernel.empty() || (source && source->files[0].text == kernels_.at(slide.kernel)));
}

void DemoPlayer::verify(const LessonState& state) const {
  const Slide& slide = script_.slides[*index_];
  const auto place = [this](int line) {
    return fmt::format("{}, line {}", shown_path(script_.file), line);
  };
  std::string names;
  for (const Control& control : state.controls)
    names.append(names.empty() ? "" : ", ").append(control.name);
  for (const auto* list : {&slide.settings, &slide.presses})
    for (const Slide::Setting& setting : *list)
      if ((state.scene || !state.controls.empty()) &&
          std::none_of(state.controls.begin(), state.controls.end(),
                       [&setting](const Control& control) { return control.name == setting.name; }))
        throw BadInput(fmt::format("{}: this step has no control \"{}\". It has {}.",
                                   place(setting.line), setting.name,
                                   names.empty() ? "none" : names));
  if (!state.error.empty() && plays_itself_)
    throw Failure(exit_check_failed,
                  fmt::format("{}: the step stopped. {}", place(slide.line), state.error));
}

void DemoPlayer::update(const Frame& frame, Workbench& bench) {
  if (!index_) {
    // After a restart, or with --step, the demo goes on from the open step.
    const auto& slides = script_.slides;
    const auto here = std::find_if(slides.begin(), slides.end(), [&frame](const Slide& slide) {
      return slide.step == frame.state.step;
    });
    return go_to(frame, bench, here == slides.end() ? 0 : here - slides.begin());
  }
  if (!complete_since_) {
    if (!is_complete(frame, bench))
      return;
    complete_since_ = Clock::now();
    const auto& verdict = frame.state.kernel.verdict;
    findings_[*index_] =
        verdict && !verdict->findings.empty() ? to_string(verdict->findings[0].kind) : "none";
    try {
      verify(frame.state);
    } catch (const Failure& failure) {
      if (plays_itself_)
        throw;
      lesson_.notify(failure.what(), Tone::bad);
    }
  }
  using Seconds = std::chrono::duration<double>;
  const Seconds pause(
      lesson_.flags().play.value_or(Seconds(reading_time(script_.slides[*index_])).count()));
  if (!plays_itself_ || Clock::now() < *complete_since_ + moment + pause)
    return;
  verify(frame.state);
  finished_ = *index_ + 1 == script_.slides.size();
  if (!finished_)
    go_to(frame, bench, *index_ + 1);
}

bool DemoPlayer::steady() const {
  return complete_since_ && Clock::now() >= *complete_since_ + moment;
}

bool DemoPlayer::press(const Frame& frame, Workbench& bench, const Key& key) {
  if (!index_ || bench.editing() || !(key.is(SDLK_PAGEUP) || key.is(SDLK_PAGEDOWN)))
    return false;
  const std::size_t index = key.is(SDLK_PAGEUP) ? *index_ - 1 : *index_ + 1;
  if (index < script_.slides.size())
    go_to(frame, bench, index);
  return true;
}

Caption DemoPlayer::caption() const {
  const std::size_t index = index_.value_or(0);
  return {script_.slides[index].caption, fmt::format("{} / {}", index + 1, script_.slides.size())};
}

std::vector<Report> DemoPlayer::reports() const {
  std::string findings;
  for (const auto& finding : findings_)
    findings.append(findings.empty() ? "" : " ").append(finding.second);
  return {{"slide", static_cast<std::int64_t>(index_.value_or(0) + 1)},
          {"slides", static_cast<std::int64_t>(script_.slides.size())},
          {"slide_findings", findings}};
}

}  // namespace clsandbox
