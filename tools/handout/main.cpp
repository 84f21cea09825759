#include "app/app.hpp"
#include "clsandbox/failure.hpp"
#include "coursework/coursework.hpp"

using namespace clsandbox;

int main(int argc, char** argv) {
  fs::path handout;
  const auto add_folder = [&](CommandLine& line) {
    line.option("HANDOUT", handout, "A folder made by clsandbox pack").required();
  };
  const auto make_plan = [&](Flags& flags) {
    if (flags.solution)
      throw BadInput("A hand-out comes without its solution.");
    const Lesson lesson = open_handout(handout);
    return LessonPlan{lesson, read_lesson_text(lesson.text_file())};
  };
  return run_app(
      argc, argv,
      {"clsandbox", "Opens a piece of coursework.", ExtraFlags::none, add_folder, make_plan});
}
