#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/terminal_text.hpp"
#include "coursework/grading.hpp"

namespace clsandbox {
namespace {

std::string to_string(CaseGrade grade) {
  constexpr const char* names[] = {"passed", "failed", "not run"};
  return names[static_cast<int>(grade)];
}

/// The same wherever the class's folder lies.
std::string path_in(const Gradebook& book, const fs::path& file) {
  return file.empty() ? "" : file.lexically_relative(book.folder).generic_string();
}

std::ptrdiff_t cases_passed(const Submission& submission) {
  return std::count(submission.cases.begin(), submission.cases.end(), CaseGrade::passed);
}

/// Excel reads a file as UTF-8 only if it begins with a byte order mark.
void write_table(const fs::path& file, std::string_view heading, std::string_view rows) {
  write_file(file, fmt::format("\xEF\xBB\xBF{}\r\n{}", heading, rows));
}

}  // namespace

std::string to_string(Grade grade) {
  constexpr const char* names[] = {"passed", "failed", "missing", "unreadable", "unchecked"};
  return names[static_cast<int>(grade)];
}

std::string csv_text(std::string_view text) {
  std::string line = printable(std::string(text));
  std::replace_if(
      line.begin(), line.end(), [](char c) { return c == '\n' || c == '\t'; }, ' ');
  const std::string word = lower_case(trimmed(line));
  const bool is_formula = word.find_first_of("=+-@") == 0;
  const bool is_value = word == "true" || word == "false" ||
                        (word.find_first_of("0123456789") != std::string::npos &&
                         word.find_first_not_of("0123456789 .,:/+-e%$()") == std::string::npos);
  std::string field = is_formula || is_value ? "\"'" : "\"";
  for (const char c : line)
    field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

Json submission_json(const Gradebook& book, const Submission& submission) {
  const GradedExercise& exercise = book.exercises[submission.exercise];
  Json cases = Json::array();
  for (std::size_t i = 0; i < submission.cases.size(); ++i)
    cases.push_back(
        {{"case", exercise.case_labels[i]}, {"result", to_string(submission.cases[i])}});
  std::vector<Finding> findings = submission.findings;
  for (Finding& finding : findings)
    finding.file = path_in(book, finding.file);
  return {{"student", submission.student},
          {"exercise", exercise.step.name},
          {"result", to_string(submission.grade)},
          {"file", path_in(book, submission.file)},
          {"note", submission.note},
          {"cases_passed", cases_passed(submission)},
          {"cases", cases},
          {"findings", to_json(findings)}};
}

void write_grades(const Gradebook& book, const fs::path& folder) {
  Json json{{"format", grades_format}, {"submissions", Json::array()}, {"mistakes", Json::array()}};
  std::string grades, cases, mistakes;
  for (const Submission& submission : book.submissions) {
    const GradedExercise& exercise = book.exercises[submission.exercise];
    const std::string whose =
        fmt::format("{},{}", csv_text(submission.student), csv_text(exercise.step.name));
    const Finding* first = submission.findings.empty() ? nullptr : submission.findings.data();
    grades += fmt::format("{},{},{},{},{},{},{},{}\r\n", whose, to_string(submission.grade),
                          cases_passed(submission), submission.cases.size(),
                          first ? to_string(first->kind) : "",
                          first && first->line != 0 ? std::to_string(first->line) : "",
                          csv_text(first ? first->message : submission.note),
                          csv_text(path_in(book, submission.file)));
    for (std::size_t i = 0; i < submission.cases.size(); ++i)
      cases += fmt::format("{},{},{}\r\n", whose, csv_text(exercise.case_labels[i]),
                           to_string(submission.cases[i]));
    json["submissions"].push_back(submission_json(book, submission));
  }
  for (const CommonMistake& mistake : common_mistakes(book)) {
    const std::string& exercise = book.exercises[mistake.exercise].step.name;
    mistakes += fmt::format("{},{},{},{},{}\r\n", csv_text(exercise), to_string(mistake.kind),
                            mistake.students.size(), csv_text(mistake.example), mistake.alike);
    json["mistakes"].push_back({{"exercise", exercise},
                                {"kind", to_string(mistake.kind)},
                                {"students", mistake.students},
                                {"example", mistake.example},
                                {"alike", mistake.alike}});
  }
  write_table(folder / "grades.csv",
              "student,exercise,result,cases_passed,cases,mistake,line,message,file", grades);
  write_table(folder / "cases.csv", "student,exercise,case,result", cases);
  write_table(folder / "mistakes.csv",
              "exercise,mistake,students,commonest_message,students_with_it", mistakes);
  write_file(folder / "grades.json",
             json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace clsandbox
