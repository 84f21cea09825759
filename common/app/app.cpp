#include "app/app.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/flags.hpp"
#include "app/headless.hpp"
#include "app/supervisor.hpp"
#include "calls/layer.hpp"
#include "clsandbox/lesson.hpp"
#include "os/environment.hpp"
#include "os/paths.hpp"
#include "os/process.hpp"
#include "stage/backstage.hpp"
#include "view/window.hpp"

namespace clsandbox {
namespace {

/// Refuses bad flags before a window opens.
void validate(const Course& course, const Lesson& lesson, const Flags& flags) {
  const auto named = [&](const Step& step) { return step.name == flags.step; };
  const auto step = flags.step.empty()
                        ? lesson.steps.begin()
                        : std::find_if(lesson.steps.begin(), lesson.steps.end(), named);
  if (step == lesson.steps.end())
    throw BadInput(fmt::format("Step {0} belongs to lesson {1}. Try: clsandbox {0}", flags.step,
                               course.step(flags.step).lesson));
  if (!flags.kernel.empty() && !step->has_file())
    throw BadInput(fmt::format("Step {} has no kernel for --kernel to replace.", step->name));
  if (!flags.kernel.empty())
    take_snapshot(flags.kernel);
}

int run_in_window(Backstage& backstage) {
  LiveLesson lesson(backstage);
  const std::vector<Report> figures = run_window(lesson);
  if (backstage.shared.failure)
    throw Failure(*backstage.shared.failure);
  backstage.print_event(backstage.result_event(figures));
  return exit_fine;
}

int run_lesson_proper(Backstage& backstage) {
  const Flags& flags = backstage.flags;
  std::error_code ignored;
  const fs::file_time_type saved_before = fs::last_write_time(flags.save, ignored);
  const int status = flags.headless ? run_headless(backstage) : run_in_window(backstage);
  if (status == exit_fine && !flags.save.empty() &&
      fs::last_write_time(flags.save, ignored) == saved_before)
    throw BadInput(fmt::format("Step {} had nothing for --save, so {} was not written.",
                               backstage.lesson().steps[backstage.shared.shown.step].name,
                               flags.save.string()));
  return status;
}

}  // namespace

int run_app(int argc, char** argv, const App& app) {
  try {
    Words words(argv + 1, argv + argc);
    std::optional<Flags> flags = parse_flags(words, app);
    if (!flags)
      return exit_fine;
    Production production = app.produce(*flags);
    Course course = whole_course();

    if (std::optional<Channel> channel = Channel::to_parent()) {
      Lifeline lifeline(std::move(*channel));
      Backstage backstage(std::move(course), std::move(production), prepare_machine(), *flags,
                          lifeline);
      return run_lesson_proper(backstage);
    }

    validate(course, production.lesson, *flags);
    const Machine machine = prepare_machine();
    // The first lesson opens even without a device, and says what to install.
    if (production.lesson.name != course.lessons().front().name || flags->headless ||
        !flags->device.empty() || !flags->vendor.empty())
      choose_device(machine, flags->device, flags->vendor);
    words.insert(words.begin(), running_program().string());
    // That program makes a display, and starts this one again on it.
    if (flags->browser && !environment("CLSANDBOX_IN_BROWSER")) {
      words.insert(words.begin(), {program_path("clsandbox-browser").string(),
                                   std::to_string(*flags->browser), flags->json ? "json" : "text"});
      replace_process(words);
    }
    for (const auto& [name, value] : layer_environment(inherited_layer_settings()))
      set_environment(name, value);
    return supervise(words, !flags->headless);
  } catch (...) {
    return report_failure();
  }
}

int run_lesson(int argc, char** argv, const std::string& lesson, std::vector<Binding> bindings,
               ExtraFlags extra_flags) {
  const auto produce = [&](Flags&) {
    const Course course = whole_course();
    for (const Binding& binding : bindings)
      course.step(binding.step);
    const Lesson& found = course.lesson(lesson);
    return Production{found, read_lesson_text(found.text_file()), std::move(bindings)};
  };
  return run_app(
      argc, argv,
      {lesson, "A lesson of clsandbox. F1 lists the window's keys.", extra_flags, {}, produce});
}

}  // namespace clsandbox
