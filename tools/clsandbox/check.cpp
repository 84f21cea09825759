// The commands that check kernels without a window.

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <thread>

#include "clsandbox/failure.hpp"
#include "commands.hpp"
#include "course/coursework_lesson.hpp"
#include "course/step_checker.hpp"
#include "os/console.hpp"
#include "os/paths.hpp"

namespace clsandbox {
namespace {

struct CheckFlags {
  std::string step, device, vendor;
  fs::path workspace, kernel;
  bool json = false, solution = false, starter = false;

  explicit CheckFlags(CommandLine& line) {
    line.option("STEP", step, "As clsandbox list names it; by default, where you left off");
    line.option("--device", device, "gpu, cpu, an index, or part of a name").takes("DEVICE");
    line.option("--vendor", vendor, "Only devices from this vendor").takes("NAME");
    line.option("--workspace", workspace, "Where your kernels and progress are").takes("DIR");
    line.flag("--json", json, "Print one JSON object a line, and nothing else");
  }
};

/// With no working device, the simulator alone gives the verdict.
std::optional<DeviceInfo> device_for(const CheckFlags& flags) {
  const Machine machine = prepare_machine();
  if (flags.device.empty() && flags.vendor.empty() && simulator_available() &&
      std::none_of(machine.devices.begin(), machine.devices.end(), std::mem_fn(&DeviceInfo::works)))
    return std::nullopt;
  return choose_device(machine, flags.device, flags.vendor);
}

/// The exercise that was open last or, after a demo, the next one that has not been passed.
const Step& current_exercise(const Course& course, const Progress& progress) {
  const Step* last = course.find_step(progress.last_step);
  if (last != nullptr && last->is_checked())
    return *last;
  bool reached = last == nullptr;
  for (const Lesson& lesson : course.lessons())
    for (const Step& step : lesson.steps) {
      reached = reached || &step == last;
      if (reached && step.is_checked() && progress.of(step.name).mark < Mark::provisional)
        return step;
    }
  throw BadInput("No exercise is left after " + progress.last_step + ". Name the step to check.");
}

const Step& step_to_check(const Course& course, const Workspace& workspace,
                          const CheckFlags& flags) {
  const Step& step =
      flags.step.empty() ? current_exercise(course, workspace.progress()) : course.step(flags.step);
  if (!step.has_file())
    throw BadInput(fmt::format("Step {} has no kernel to check.", step.name));
  return step;
}

void print_verdict(const CheckFlags& flags, const Step& step, const Save& save,
                   const Verdict& verdict) {
  if (flags.json) {
    print_json_line(check_event(step.name, verdict));
  } else {
    const std::string report = describe(step.name, verdict);
    const std::size_t headline = report.find('\n');
    const Ink ink = !verdict.passed ? Ink::red : verdict.simulated ? Ink::green : Ink::yellow;
    fmt::print("{}\n", shown_path(save.file));
    print_inked(report.substr(0, headline), ink);
    fmt::print("{}", report.substr(headline));
  }
  std::fflush(stdout);
}

/// A verdict stands even if it cannot be stored.
void record(const Workspace& workspace, const Step& step, const Verdict& verdict) {
  try {
    workspace.record_verdict(step, verdict);
  } catch (const BadInput& failure) {
    fmt::print(stderr, "{}\n", failure.what());
  }
}

struct Watched {
  const Lesson* lesson;
  const Step* step;
  SaveDetector detector;
};

}  // namespace

int run_check(const Words& words) {
  CommandLine line("clsandbox check", "Checks a step's kernel, and says what is wrong with it.");
  CheckFlags flags(line);
  line.option("--kernel", flags.kernel, "Check this file instead of yours");
  line.flag("--solution", flags.solution, "Check the shipped solution").excludes("--kernel");
  line.flag("--starter", flags.starter, "Check the shipped starter")
      .excludes("--kernel")
      .excludes("--solution");
  if (!line.parse(words))
    return exit_fine;
  const Course course = course_with(flags.step);
  const Workspace workspace(flags.workspace);
  const Step& step = step_to_check(course, workspace, flags);
  const Lesson& lesson = course.lesson(step.lesson);
  const fs::path file = flags.solution  ? lesson.solution_file(step)
                        : flags.starter ? lesson.shipped_file(step)
                                        : flags.kernel;
  if (flags.solution && step.lesson == coursework_lesson)
    throw BadInput("A hand-out comes without its solution.");
  if (file.empty() && step.is_checked())
    workspace.adopt(lesson, step);
  const Save save = read_save(workspace, lesson, step, file);
  if (!save.source)
    throw BadInput(save.error);

  const Verdict verdict = StepChecker(device_for(flags)).check(step, save).value();
  if (file.empty())
    record(workspace, step, verdict);
  print_verdict(flags, step, save, verdict);
  return verdict.passed ? exit_fine : exit_check_failed;
}

int run_watch(const Words& words) {
  CommandLine line("clsandbox watch",
                   "Checks each exercise that you save, or only STEP, until Ctrl+C.");
  CheckFlags flags(line);
  if (!line.parse(words))
    return exit_fine;
  const Course course = course_with(flags.step);
  const Workspace workspace(flags.workspace);
  const Step& first = step_to_check(course, workspace, flags);
  const fs::path first_file = workspace.adopt(course.lesson(first.lesson), first);
  StepChecker checker(device_for(flags));

  std::vector<Watched> watched;
  for (const Lesson& lesson : course.lessons())
    for (const Step& step : lesson.steps)
      if (&step == &first || (flags.step.empty() && step.is_checked())) {
        watched.push_back({&lesson, &step});
        if (&step != &first)
          watched.back().detector.look(read_save(workspace, lesson, step));
      }
  if (!flags.json)
    fmt::print("Edit {} and save it. Ctrl+C stops.\n\n", shown_path(first_file));

  // Reading every exercise takes a while, so only the one saved last is read each time round.
  const Step* latest = &first;
  std::jthread checking;
  for (std::size_t round = 0;; ++round) {
    int pause = SaveDetector().pause_ms();
    for (Watched& one : watched) {
      if (one.step != latest && round % 8 != 0 && !one.detector.undecided())
        continue;
      const std::optional<Save> save =
          one.detector.look(read_save(workspace, *one.lesson, *one.step));
      pause = std::min(pause, one.detector.pause_ms());
      if (!save)
        continue;
      // A later save of the same file wins; another file waits its turn.
      if (one.step != latest && checking.joinable())
        checking.join();
      checking = {};
      latest = one.step;
      checking = std::jthread([&, step = one.step, save = *save](const std::stop_token& stop) {
        try {
          if (const auto verdict = checker.check(*step, save, {}, stop)) {
            record(workspace, *step, *verdict);
            print_verdict(flags, *step, save, *verdict);
          }
        } catch (const std::exception& failure) {
          fmt::print(stderr, "{}\n", failure.what());
        }
      });
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(pause));
  }
}

}  // namespace clsandbox
