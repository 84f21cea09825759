// The course's shape, and its texts against its sources.

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "clsandbox/course.hpp"
#include "clsandbox/snapshot.hpp"
#include "clsandbox/text.hpp"
#include "os/paths.hpp"

using namespace clsandbox;

namespace {

/// Without white space, so that a listing may be wrapped for a narrow pane.
std::string squeezed(std::string_view text) {
  std::string letters(text);
  std::erase_if(letters, [](char c) { return c == ' ' || c == '\n' || c == '\r'; });
  return letters;
}

/// What is wrong with the listings of a text, one line each.
std::string listing_faults(const std::string& markdown) {
  std::string faults;
  const std::vector<std::string_view> lines = split_lines(markdown);
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    const std::string_view fence = trimmed(*line);
    // A longer fence holds an example of Markdown, whose own listings count.
    if (!fence.starts_with("```") || fence.starts_with("````"))
      continue;
    const auto first = line + 1;
    line = std::find_if(first, lines.end(), [](auto l) { return trimmed(l) == "```"; });
    REQUIRE(line != lines.end());
    const std::string_view language = fence.substr(3, fence.find(' ') - 3);
    const std::string name(trimmed(fence.substr(3 + language.size())));
    if ((language != "c" && language != "cpp") || name == "sketch")
      continue;
    if (!fs::is_regular_file(data_folder() / name)) {
      faults.append("names no source: ").append(*first).append("\n");
      continue;
    }
    const std::string source = squeezed(read_file(data_folder() / name));
    std::size_t from = 0;
    std::string run;
    for (auto quoted = first; quoted <= line && from != std::string::npos; ++quoted) {
      if (quoted != line && trimmed(*quoted) != "...")
        run += squeezed(*quoted);
      else if ((from = source.find(run, from)) == std::string::npos)
        faults.append("not in ").append(name).append(": ").append(run).append("\n");
      else
        run.clear();
    }
  }
  return faults;
}

}  // namespace

TEST_CASE("a listing that differs from its source is noticed") {
  const std::string fence = "```c kernels/02_buffer_sum/host_cycle.cl\n";
  CHECK(listing_faults(fence + "size_t i\n...\nout[i] = a[i] + b[i];\n```\n").empty());
  CHECK_FALSE(listing_faults(fence + "out[i] = a[i] - b[i];\n```\n").empty());
  CHECK_FALSE(listing_faults("```c\nint x;\n```\n").empty());
}

TEST_CASE("every listing equals its source") {
  std::vector<fs::path> texts{data_folder() / "README.md", data_folder() / "tutorial.md"};
  for (const char* folder : {"lessons", "docs"})
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator(data_folder() / folder))
      if (entry.path().extension() == ".md")
        texts.push_back(entry.path());
  for (const fs::path& text : texts) {
    const std::string faults = listing_faults(read_file(text));
    CHECK_MESSAGE(faults.empty(), text.string(), "\n", faults);
  }
}

TEST_CASE("each lesson has its demos, exercises, hints and texts") {
  const Course course = whole_course();
  CHECK(course.lessons().size() >= 12);
  std::set<std::string> names;
  for (const Lesson& lesson : course.lessons()) {
    CAPTURE(lesson.name);
    LessonText text = read_lesson_text(lesson.text_file());
    CHECK(text.steps.size() == lesson.steps.size());
    CHECK(lesson.steps.front().kind == StepKind::demo);
    std::map<StepKind, int> counts;
    int empty_bodies = 0;
    for (const Step& step : lesson.steps) {
      CAPTURE(step.name);
      CHECK(names.insert(step.name).second);
      const StepText& words = text.steps[step.name];
      CHECK_FALSE(words.body.empty());
      CHECK(words.hints.size() == (step.is_checked() ? 3 : 0));
      CHECK(words.why_it_works.empty() != step.is_checked());
      ++counts[step.kind];
      if (step.kind == StepKind::exercise &&
          squeezed(without_comments(read_file(lesson.shipped_file(step)))).ends_with("){}"))
        ++empty_bodies;
    }
    if (&lesson != &course.lessons().front()) {
      CHECK(counts[StepKind::exercise] >= 2);
      CHECK(counts[StepKind::bug_hunt] >= 1);
      CHECK(empty_bodies >= 1);
    }
  }
}
