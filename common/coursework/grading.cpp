#include "coursework/grading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

#include "check/checker.hpp"
#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"
#include "os/paths.hpp"

namespace clsandbox {
namespace {

constexpr int deepest = 6;
constexpr std::size_t most_entries = 20000;

struct Student {
  fs::path path;
  std::vector<fs::path> kernels;
  std::string trouble;
};

bool is_clutter(const std::string& name) {
  return name.starts_with('.') || name == "__MACOSX";
}

/// Links are not followed. A whole checkout may be handed in, so its shipped files are passed over.
Student look_through(const fs::path& path) {
  Student student{path};
  std::error_code error;
  std::size_t entries = 0;
  for (fs::recursive_directory_iterator at(path, error), end; !error && at != end;
       at.increment(error)) {
    const std::string name = at->path().filename().string();
    if (is_clutter(name) || name == "backups" || name == "build" || at.depth() >= deepest ||
        fs::exists(at->path() / "handout.json", error) ||
        (name != "workspace" &&
         fs::exists(at->path().parent_path() / "lessons" / "catalogue.cpp.in", error)))
      at.disable_recursion_pending();
    if (lower_case(name).ends_with(".cl") && !is_clutter(name))
      student.kernels.push_back(at->path());
    if (++entries > most_entries)
      return {
          path, {}, fmt::format("The folder holds more than the limit of {} files.", most_entries)};
  }
  if (error)
    student.trouble = fmt::format("The folder cannot be read: {}.", error.message());
  std::sort(student.kernels.begin(), student.kernels.end());
  return student;
}

std::vector<Student> find_students(const fs::path& folder, bool takes_lone_files) {
  std::vector<Student> students;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string extension = lower_case(entry.path().extension().string());
    if (is_clutter(entry.path().filename().string()))
      continue;
    if (std::error_code ignored; entry.is_directory(ignored)) {
      // An earlier run's results are no student.
      if (Student student = look_through(entry.path());
          !student.kernels.empty() || !fs::exists(entry.path() / "grades.json", ignored))
        students.push_back(std::move(student));
    } else if (extension == ".cl" && takes_lone_files) {
      students.push_back({entry.path(), {entry.path()}});
    } else if (extension == ".zip" || extension == ".gz" || extension == ".tgz" ||
               extension == ".7z") {
      students.push_back({entry.path(), {}, "This is an archive. Unpack it into a folder."});
    }
  }
  std::sort(students.begin(), students.end(),
            [](const Student& a, const Student& b) { return a.path < b.path; });
  return students;
}

Submission submission_of(const Student& student, const Step& step) {
  const bool is_lone = student.kernels == std::vector{student.path};
  Submission submission{
      .student = (is_lone ? student.path.stem() : student.path.filename()).string(),
      .folder = student.path};
  const std::string name = (step.kernel.empty() ? step.name : step.kernel) + ".cl";
  std::vector<fs::path> files = student.kernels;
  std::erase_if(files, [&](const fs::path& file) {
    return !is_lone && lower_case(file.filename().string()) != lower_case(name);
  });
  // Where the workspace keeps it comes before any other copy.
  const auto elsewhere = [&](const fs::path& file) {
    return file.parent_path().filename() != step.lesson;
  };
  if (!std::all_of(files.begin(), files.end(), elsewhere))
    std::erase_if(files, elsewhere);

  if (!student.trouble.empty())
    submission.note = student.trouble;
  else if (files.size() > 1)
    submission.note = fmt::format("Both {} and {} could be meant. Leave one.",
                                  files[0].lexically_relative(student.path).generic_string(),
                                  files[1].lexically_relative(student.path).generic_string());
  else if (!files.empty() && !fs::is_regular_file(fs::symlink_status(files[0])))
    submission.note = name + " is a link or some other thing that is not a plain file.";
  else if (!files.empty())
    submission.file = files[0];
  if (!submission.note.empty())
    submission.grade = Grade::unreadable;
  else if (files.empty())
    submission.note = fmt::format("There is no {}.", name);
  return submission;
}

/// The cases are made once for the whole class.
GradedExercise for_the_simulator(const Step& step) {
  std::vector<Case> cases = step.contract.cases();
  std::erase_if(cases, [](const Case& each) { return each.device_only; });
  if (step.contract.showcase)
    cases.push_back(step.contract.showcase());
  GradedExercise exercise{step};
  for (const Case& each : cases)
    exercise.case_labels.push_back(each.label);
  exercise.step.contract.showcase = nullptr;
  exercise.step.contract.cases = [cases = std::move(cases)] { return cases; };
  return exercise;
}

void judge(Submission& submission, const Step& step, Checker& checker) {
  try {
    const Snapshot source = take_snapshot(submission.file, {.confined_to = submission.folder});
    Verdict verdict = checker.check(source, step.contract).value();
    submission.grade = !verdict.simulated ? Grade::unchecked
                       : verdict.passed   ? Grade::passed
                                          : Grade::failed;
    submission.findings = std::move(verdict.findings);
    for (std::size_t i = 0; i < std::min(verdict.cases.size(), submission.cases.size()); ++i)
      submission.cases[i] = verdict.cases[i].passed ? CaseGrade::passed : CaseGrade::failed;
  } catch (const NoDevice&) {
    throw;
  } catch (const std::exception& failure) {
    submission.grade = Grade::unreadable;
    submission.note = failure.what();
  }
}

/// A message less its numbers, so that one mistake on different lines reads the same.
std::string shape_of(std::string message) {
  std::erase_if(message, [](char c) { return (c >= '0' && c <= '9') || c == '.' || c == '-'; });
  return message;
}

}  // namespace

Gradebook find_submissions(const fs::path& folder, const std::vector<Step>& exercises,
                           bool only_handed_in) {
  if (!fs::is_directory(folder))
    throw BadInput(shown_path(folder) +
                   " is not a folder. Name the one that holds a folder for each student.");
  Gradebook book{folder};
  const std::vector<Student> students =
      find_students(folder, !only_handed_in && exercises.size() == 1);
  for (const Step& step : exercises) {
    std::vector<Submission> found;
    found.reserve(students.size());
    for (const Student& student : students)
      found.push_back(submission_of(student, step));
    if (only_handed_in && std::all_of(found.begin(), found.end(),
                                      [](const Submission& each) { return each.file.empty(); }))
      continue;
    book.exercises.push_back(for_the_simulator(step));
    for (Submission& submission : found) {
      submission.exercise = book.exercises.size() - 1;
      submission.cases.assign(book.exercises.back().case_labels.size(), CaseGrade::not_run);
      book.submissions.push_back(std::move(submission));
    }
  }
  if (book.submissions.empty())
    throw BadInput(fmt::format(
        "There is nothing to grade in {}. It should hold one workspace folder for each student. "
        "Coursework, and lone STUDENT.cl files, need --exercise.",
        shown_path(folder)));
  return book;
}

void grade_submissions(Gradebook& book, std::size_t jobs,
                       const std::function<void(const Submission&)>& done) {
  std::atomic<std::size_t> next = 0;
  std::mutex reporting;
  const auto work = [&] {
    Checker checker(std::nullopt);
    for (std::size_t i = next++; i < book.submissions.size(); i = next++) {
      Submission& submission = book.submissions[i];
      if (!submission.file.empty())
        judge(submission, book.exercises[submission.exercise].step, checker);
      const std::lock_guard lock(reporting);
      done(submission);
    }
  };
  std::vector<std::future<void>> workers(std::min(jobs, book.submissions.size()));
  for (std::future<void>& worker : workers)
    worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers)
    worker.get();
}

std::vector<CommonMistake> common_mistakes(const Gradebook& book) {
  std::map<std::pair<std::size_t, FindingKind>, std::vector<const Submission*>> by_kind;
  for (const Submission& submission : book.submissions)
    if (submission.grade == Grade::failed)
      by_kind[{submission.exercise, submission.findings.at(0).kind}].push_back(&submission);
  std::vector<CommonMistake> mistakes;
  mistakes.reserve(by_kind.size());
  for (const auto& [key, submissions] : by_kind) {
    CommonMistake mistake{key.first, key.second};
    std::map<std::string, std::size_t> shapes;
    for (const Submission* submission : submissions) {
      mistake.students.push_back(submission->student);
      const std::string& message = submission->findings[0].message;
      if (const std::size_t alike = ++shapes[shape_of(message)]; alike > mistake.alike) {
        mistake.alike = alike;
        mistake.example = message;
      }
    }
    mistakes.push_back(std::move(mistake));
  }
  std::stable_sort(
      mistakes.begin(), mistakes.end(), [](const CommonMistake& a, const CommonMistake& b) {
        return std::pair(a.exercise, b.students.size()) < std::pair(b.exercise, a.students.size());
      });
  return mistakes;
}

}  // namespace clsandbox
