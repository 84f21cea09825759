#include <clsandbox/lesson.hpp>

#include "host.hpp"

using namespace clsandbox;

std::vector<Step> my_steps();  // In steps.cpp.

namespace {

// A step's function sets up, and then loops: once for each save or move of a slider.
void squares(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device());
  LiveProgram program(s, context);
  const Slider n(s, "n", 1, 1000, 12);
  while (s.next()) {
    const std::vector<float> out = run_over(queue, program.kernel("squares"), n);
    s.show(Cells{"out", numbers(out)});
    s.report("last", out.back());
  }
}

}  // namespace

// The exercise has no function, so the window shows one of its cases.
int main(int argc, char** argv) {
  return run_own_lesson(argc, argv, {"my_lesson", my_steps(), LESSON_FOLDER},
                        {{"squares", squares}});
}
