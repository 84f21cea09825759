#pragma once

// Steps, lessons and their texts.

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "clsandbox/case.hpp"
#include "clsandbox/files.hpp"

namespace clsandbox {

struct HostTask;

enum class StepKind { demo, exercise, bug_hunt, host_exercise };

/// "demo", "exercise", "bug-hunt" or "host-exercise".
std::string to_string(StepKind kind);

/// One stop of a lesson: a kernel to watch, or one to write or to mend.
struct Step {
  std::string name;  ///< Unique in the course.
  StepKind kind = StepKind::demo;
  /// A demo needs cases too, since they are its trial. With no signatures, a step has no kernel.
  Contract contract;
  /// The kernel file's name without ".cl", if it is not the step's: demos may share one.
  std::string kernel;
  std::shared_ptr<const HostTask> host;  ///< For a host exercise, whose file is NAME.c.
  std::string lesson;                    ///< Filled in by the catalogue.

  bool is_checked() const { return kind != StepKind::demo; }
  bool has_file() const {
    return host != nullptr || !contract.signatures.empty() || contract.derive;
  }
};

struct Lesson {
  std::string name;  ///< Such as "04_dot_product".
  std::vector<Step> steps;
  /// For a lesson that is not part of the course: the folder with its README.md and kernels.
  fs::path folder;

  fs::path text_file() const;
  fs::path kernel_folder() const;
  /// A demo's kernel, or an exercise's starter, as shipped.
  fs::path shipped_file(const Step& step) const;
  /// For a demo, the same as shipped_file.
  fs::path solution_file(const Step& step) const;
};

class Course {
 public:
  explicit Course(std::vector<Lesson> lessons);

  const std::vector<Lesson>& lessons() const { return lessons_; }
  /// By "4", "04" or "04_dot_product"; null if there is none.
  const Lesson* find_lesson(std::string_view name) const;
  const Step* find_step(std::string_view name) const;
  /// These throw BadInput, with the nearest name.
  const Lesson& lesson(std::string_view name) const;
  const Step& step(std::string_view name) const;

 private:
  std::vector<Lesson> lessons_;
};

/// Every lessons/NN_name/steps.cpp, gathered by the build.
Course whole_course();

/// One step's part of a lesson's README.md. All but the title is Markdown.
struct StepText {
  std::string title;
  std::string body;
  std::string answer;  ///< To the prediction; hidden until it is asked for.
  std::vector<std::string> hints;
  std::string why_it_works;
};

struct LessonText {
  std::string title;
  std::string summary;
  std::map<std::string, StepText> steps;
};

/// docs/adding-a-lesson.md gives the format.
LessonText parse_lesson_text(std::string_view markdown);
LessonText read_lesson_text(const fs::path& file);

}  // namespace clsandbox
