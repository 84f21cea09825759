#include "course/progress_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/json_lines.hpp"
#include "clsandbox/failure.hpp"
#include "os/paths.hpp"

namespace clsandbox {
namespace {

constexpr int progress_format = 1;
constexpr const char* usual_name = "progress.json";
constexpr const char* interim_name = "progress-meanwhile.json";
constexpr std::array mark_names{"unseen", "seen", "provisional", "passed"};

struct ProgressFile {
  fs::path path;
  Json json{{"format", progress_format}, {"last_step", ""}, {"steps", Json::object()}};
  Progress progress;
  std::string trouble;  ///< Why it must not be written; empty if it may be.
};

void keep_best(StepProgress& kept, const StepProgress& other) {
  kept = {std::max(kept.mark, other.mark), std::max(kept.hints, other.hints)};
}

/// Takes what it can from a step's object. False if that is not all.
bool take_step(const Json& json, StepProgress& step) {
  constexpr double most_hints = 1e6;
  const auto name = std::find(mark_names.begin(), mark_names.end(), json.value("mark", Json()));
  const Json hints = json.value("hints", Json(0));
  if (name != mark_names.end())
    keep_best(step, {static_cast<Mark>(name - mark_names.begin()), 0});
  if (hints.is_number())
    keep_best(step, {{}, static_cast<int>(std::clamp(hints.get<double>(), 0.0, most_hints))});
  return name != mark_names.end() && hints.is_number();
}

/// Each step is taken as the parser passes it, so that damage further on does not hide it. False if
/// writing the file again could lose something.
bool parse_progress(const std::string& text, ProgressFile& file) {
  constexpr int deepest = 32;  // Copying and writing JSON recurse.
  using Event = Json::parse_event_t;
  std::string section, step;
  std::size_t sections = 0, steps = 0;
  bool sound = true;
  const auto visit = [&](int depth, Event event, const Json& value) {
    if (depth == 1 && event == Event::key) {
      section = value.get<std::string>();
      step.clear();
      ++sections;
    } else if (depth == 1 && section == "last_step" && value.is_string()) {
      file.progress.last_step = value.get<std::string>();
    } else if (depth == 2 && section == "steps" && event == Event::key) {
      step = value.get<std::string>();
      ++steps;
    } else if (depth == 2 && !step.empty() && event == Event::object_end) {
      sound &= take_step(value, file.progress.steps[step]);
    }
    sound &= depth <= deepest;
    return depth <= deepest;
  };
  const Json& json = file.json = Json::parse(text, visit, false);
  // A key that is given twice makes the counts differ.
  return sound && json.is_object() && json.size() == sections &&
         json.value("last_step", Json()).is_string() && json.value("steps", Json()).is_object() &&
         json["steps"].size() == steps && file.progress.steps.size() == steps;
}

ProgressFile open_progress(const fs::path& path) {
  ProgressFile file{path};
  if (std::error_code ignored; !fs::exists(path, ignored))
    return file;
  try {
    const std::string text = read_file(path, 1U << 20U);
    if (!text.empty() && !parse_progress(text, file))
      file.trouble = shown_path(path) + " is damaged; mend it or delete it.";
  } catch (const BadInput& failure) {
    file.trouble = failure.what();
  }
  const Json format = file.json.is_object() ? file.json.value("format", Json()) : Json();
  if (format.is_number() && format > progress_format) {
    file.progress = {};
    file.trouble =
        shown_path(path) + " was written by a later release of clsandbox; update this one.";
  }
  return file;
}

StoredProgress united(const ProgressFile& usual, const ProgressFile& interim) {
  StoredProgress stored{usual.progress, interim.trouble};
  if (!interim.progress.last_step.empty())
    stored.progress.last_step = interim.progress.last_step;
  for (const auto& [name, later] : interim.progress.steps) {
    StepProgress& step = stored.progress.steps[name];
    // A provisional pass may have been withdrawn since.
    if (step.mark == Mark::provisional && later.mark == Mark::seen && !usual.trouble.empty())
      step.mark = Mark::seen;
    keep_best(step, later);
  }
  if (!usual.trouble.empty())
    stored.trouble = fmt::format(
        "{} Until then it is left as it is, and progress goes to {} beside it. Your kernels are in "
        "other files.",
        usual.trouble, interim_name);
  return stored;
}

}  // namespace

StoredProgress read_progress(const fs::path& workspace) {
  return united(open_progress(workspace / usual_name), open_progress(workspace / interim_name));
}

StoredProgress update_progress(const fs::path& workspace,
                               const std::function<void(Progress&)>& change) {
  const ProgressFile usual = open_progress(workspace / usual_name);
  const ProgressFile interim = open_progress(workspace / interim_name);
  const ProgressFile& target = usual.trouble.empty() ? usual : interim;
  if (!target.trouble.empty())
    throw BadInput("Progress is not being saved. " + target.trouble);
  StoredProgress stored = united(usual, interim);
  change(stored.progress);
  // Changed in place, so that fields which this release does not know survive.
  Json after = target.json;
  after["last_step"] = stored.progress.last_step;
  for (const auto& [name, step] : stored.progress.steps)
    after["steps"][name].update(
        {{"mark", mark_names.at(static_cast<std::size_t>(step.mark))}, {"hints", step.hints}});
  if (after != target.json)
    write_file(target.path, after.dump(2) + '\n');
  if (std::error_code ignored; usual.trouble.empty() && interim.trouble.empty())
    fs::remove(interim.path, ignored);
  return stored;
}

}  // namespace clsandbox
