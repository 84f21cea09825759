#include "clsandbox/course.hpp"

#include <algorithm>

#include "clsandbox/text.hpp"

namespace clsandbox {
namespace {

/// The name in a line "<!-- step: NAME -->", or nothing.
std::string_view step_marker(std::string_view line) {
  constexpr std::string_view opening = "<!-- step:", closing = "-->";
  line = trimmed(line);
  if (!line.starts_with(opening) || !line.ends_with(closing))
    return {};
  return trimmed(line.substr(opening.size(), line.size() - opening.size() - closing.size()));
}

void trim(std::string& text) {
  text = std::string(trimmed(text));
}

}  // namespace

LessonText parse_lesson_text(std::string_view markdown) {
  if (markdown.starts_with("\xEF\xBB\xBF"))
    markdown.remove_prefix(3);
  LessonText text;
  StepText* step = nullptr;
  std::string* part = &text.summary;
  bool in_listing = false;
  const std::vector<std::string_view> lines = split_lines(markdown);
  for (auto at = lines.begin(); at != lines.end(); ++at) {
    const std::string_view line = *at;
    in_listing = in_listing != trimmed(line).starts_with("```");
    const auto heading = [&](std::string_view start) {
      return !in_listing && line.starts_with(start);
    };
    const auto next = heading("## ") ? std::find_if(at + 1, lines.end(),
                                                    [](auto l) { return !trimmed(l).empty(); })
                                     : lines.end();
    if (heading("# ") && text.title.empty()) {
      text.title = trimmed(line.substr(2));
    } else if (next != lines.end() && !step_marker(*next).empty()) {
      step = &text.steps[std::string(step_marker(*next))];
      step->title = trimmed(line.substr(3));
      part = &step->body;
      at = next;
    } else if (step != nullptr && heading("### Answer")) {
      part = &step->answer;
    } else if (step != nullptr && heading("### Hint")) {
      part = &step->hints.emplace_back();
    } else if (step != nullptr && heading("### Why it works")) {
      part = &step->why_it_works;
    } else {
      // Any other heading, such as a recap's, is for all to see.
      if (step != nullptr && (heading("### ") || heading("## ")))
        part = &step->body;
      part->append(line).push_back('\n');
    }
  }

  trim(text.summary);
  for (auto& [name, parts] : text.steps) {
    for (std::string* one : {&parts.body, &parts.answer, &parts.why_it_works})
      trim(*one);
    std::for_each(parts.hints.begin(), parts.hints.end(), trim);
  }
  return text;
}

LessonText read_lesson_text(const fs::path& file) {
  return parse_lesson_text(read_file(file, 1U << 20U));
}

}  // namespace clsandbox
