#include "coursework/coursework.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "check/checker.hpp"
#include "check/explaining/fault_messages.hpp"
#include "check/judging/simulation.hpp"
#include "clsandbox/course.hpp"
#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"
#include "coursework/case_sheet.hpp"
#include "os/paths.hpp"

namespace clsandbox {
namespace {

constexpr const char* handout_file = "handout.json";

using Results = std::vector<std::vector<Bytes>>;  ///< By case, then by argument.

/// With the same tolerance for byte order marks and line ends as a kernel gets.
std::string read_text(const fs::path& file) {
  return take_snapshot(file).files[0].text;
}

Step step_of(const CaseSheet& sheet, const Results& results) {
  std::vector<Case> cases;
  cases.reserve(results.size());
  for (std::size_t i = 0; i < results.size(); ++i)
    cases.push_back(expecting(sheet, sheet.cases.at(i), results[i]));
  return {.name = sheet.name,
          .kind = StepKind::exercise,
          .contract = {{sheet.signature}, [cases = std::move(cases)] { return cases; }},
          .lesson = coursework_lesson};
}

/// A lecturer's folder, with a reference that is known to be sound.
class Coursework {
 public:
  explicit Coursework(const fs::path& folder)
      : sheet(parse_case_sheet(read_text(folder / "cases.txt"), shown_path(folder / "cases.txt"))),
        reference(take_snapshot(folder / "reference.cl")),
        checker(std::nullopt) {
    const Contract unjudged{{sheet.signature}, [this] { return sheet.cases; }};
    if (const Verdict verdict = checker.check(reference, unjudged).value(); !verdict.passed)
      throw BadInput("The reference has a fault.\n\n" + describe(sheet.name, verdict));
    try {
      run_reference(unjudged);
    } catch (const WorkerLost& lost) {
      throw BadInput(fmt::format("The simulator failed on the reference ({}).", lost.cause));
    }
  }

  CaseSheet sheet;
  Snapshot reference;
  Checker checker;
  Results results;

 private:
  void run_reference(const Contract& contract) {
    Worker worker(std::nullopt);
    Simulation simulation(worker, {});
    simulation.build(reference, contract);
    for (const Case& each : sheet.cases) {
      Ran ran = simulation.run(each);
      for (std::size_t i = 0; i < ran.contents.size(); ++i) {
        const Array& array = ran.seen.arrays[i];
        if (array.role == Role::input)
          ran.contents[i].clear();
        if (array.role != Role::output || ran.contents[i].empty())
          continue;
        for (std::size_t cell = 0; cell < array.cells; ++cell)
          if (ran.seen.writers[i][cell].item == nobody)
            throw BadInput(fmt::format(
                "The reference never writes {} when {}. Mend it or the size in cases.txt, or call "
                "{} "
                "\"updated\" there if it may keep some of what it held.",
                cell_name(array, static_cast<std::int64_t>(cell)), each.label, array.name));
      }
      results.push_back(std::move(ran.contents));
    }
  }
};

/// One file, so that a student's copy stands alone.
std::string checked_starter(Coursework& coursework, const fs::path& folder) {
  const Snapshot starter = take_snapshot(folder / "starter.cl");
  for (const SourceFile& file : starter.files)
    if (fs::equivalent(file.path, folder / "reference.cl"))
      throw BadInput("starter.cl includes reference.cl, which would then be handed out.");
  const Verdict verdict =
      coursework.checker.check(starter, step_of(coursework.sheet, coursework.results).contract)
          .value();
  if (verdict.passed)
    throw BadInput(shown_path(folder / "starter.cl") +
                   " passes every case, so it leaves nothing to do.");
  if (const FindingKind kind = verdict.findings.front().kind;
      kind == FindingKind::compile_error || kind == FindingKind::signature)
    throw BadInput("The starter must build.\n\n" + describe(coursework.sheet.name, verdict));
  return starter.text;
}

/// The lecturer's text as a lesson of one step, less its "Why it works".
std::string handout_text(const fs::path& folder, const std::string& name) {
  LessonText text = parse_lesson_text(
      fmt::format("## {0}\n<!-- step: {0} -->\n{1}", name, read_text(folder / "README.md")));
  const StepText& step = text.steps[name];
  if (step.body.empty())
    throw BadInput(shown_path(folder / "README.md") + " does not say what the task is.");
  std::string markdown = fmt::format("# Coursework\n\n## {}\n<!-- step: {} -->\n\n{}\n",
                                     text.title.empty() ? name : text.title, name, step.body);
  if (!step.answer.empty())
    markdown += fmt::format("\n### Answer\n\n{}\n", step.answer);
  for (const std::string& hint : step.hints)
    markdown += fmt::format("\n### Hint\n\n{}\n", hint);
  for (const std::string_view line : split_lines(markdown))
    if (line.starts_with('#') && lower_case(line).find("works") != std::string::npos &&
        lower_case(line).find("why") != std::string::npos)
      throw BadInput(fmt::format(
          "{} has the heading \"{}\", which would be handed out. Type it as \"### Why it works\", "
          "with plain spaces, to keep that part back.",
          shown_path(folder / "README.md"), line));
  return markdown;
}

}  // namespace

bool names_coursework(const Course& course, const std::string& word) {
  std::error_code ignored;
  const fs::path path = word;
  return !word.empty() && course.find_step(word) == nullptr &&
         (path.filename() == handout_file || fs::exists(path / handout_file, ignored) ||
          fs::exists(path / "cases.txt", ignored));
}

Lesson open_handout(const fs::path& path) {
  const fs::path file =
      fs::absolute(path.filename() == handout_file ? path : path / handout_file).lexically_normal();
  if (!fs::exists(file) && fs::exists(path / "cases.txt"))
    throw BadInput(fmt::format(
        "{0} is coursework that has not been packed. Try: clsandbox pack {0}", shown_path(path)));
  const Json json = Json::parse(read_file(file), nullptr, false);
  if (json.contains("format") && json["format"].is_number() && json["format"] > coursework_format)
    throw BadInput(shown_path(file) +
                   " was made by a later release of clsandbox. Update this one.");
  const auto damaged = [&] {
    return BadInput(shown_path(file) + " is damaged. Get a fresh copy of the hand-out.");
  };
  try {
    const CaseSheet sheet = parse_case_sheet(json.at("cases").get<std::string>(), shown_path(file));
    const auto results = json.at("results").get<Results>();
    if (results.size() != sheet.cases.size())
      throw damaged();
    return {coursework_lesson, {step_of(sheet, results)}, file.parent_path()};
  } catch (const Json::exception&) {
    throw damaged();
  } catch (const std::out_of_range&) {
    throw damaged();
  }
}

Step coursework_exercise(const fs::path& path) {
  if (!fs::exists(path / "cases.txt"))
    return open_handout(path).steps.front();
  const Coursework coursework(path);
  return step_of(coursework.sheet, coursework.results);
}

Packed pack_coursework(const Course& course, const fs::path& folder, const fs::path& destination) {
  for (const char* needed : {"README.md", "starter.cl", "reference.cl", "cases.txt"})
    if (!fs::exists(folder / needed))
      throw BadInput(fmt::format(
          "{} has no {}. Coursework is a folder with README.md, starter.cl, reference.cl and "
          "cases.txt; {} is an example.",
          shown_path(folder), needed,
          shown_path(data_folder() / "media" / "coursework" / "smooth")));
  Coursework coursework(folder);
  const CaseSheet& sheet = coursework.sheet;
  Packed packed{sheet.name, destination.empty() ? fs::path(sheet.name + "-handout") : destination};
  if (course.find_step(sheet.name) != nullptr)
    throw BadInput(fmt::format("The course has a step called {}. Choose another name in cases.txt.",
                               sheet.name));
  if (fs::exists(packed.folder) && !fs::is_empty(packed.folder) &&
      (!fs::exists(packed.folder / handout_file) || fs::exists(packed.folder / "cases.txt")))
    throw BadInput(shown_path(packed.folder) +
                   " is there already, and is not a hand-out. Name a new folder with --out.");

  const std::string starter = checked_starter(coursework, folder);
  const std::string text = handout_text(folder, sheet.name);
  Results shown;
  for (std::size_t i = 0; i < sheet.cases.size(); ++i)
    if (!sheet.cases[i].secret)
      shown.push_back(coursework.results[i]);
  packed.cases = shown.size();
  packed.secret_cases = sheet.cases.size() - shown.size();
  write_file(
      packed.folder / handout_file,
      json_text({{"format", coursework_format}, {"cases", sheet.public_text}, {"results", shown}}) +
          '\n');
  write_file(packed.folder / "README.md", text);
  write_file(packed.folder / (sheet.name + ".cl"), starter);
  return packed;
}

}  // namespace clsandbox
