#include <algorithm>

#include "clsandbox/failure.hpp"
#include "commands.hpp"
#include "course/demo_script.hpp"
#include "os/paths.hpp"

namespace clsandbox {

int run_demo(const Words& words) {
  if (words.empty() || words[0].starts_with('-')) {
    std::string script, unused;
    CommandLine line("clsandbox demo",
                     "Walks through a script with Page Up and Page Down. After the script come any "
                     "of a lesson's flags.");
    line.option("FILE", script, "A script, or the name of one in media/demos, such as why_barriers")
        .required();
    line.option("--play", unused, "Play by itself, this long for each slide").takes("SECONDS");
    line.option("--record", unused, "Play by itself, into a .gif or .mp4").takes("FILE");
    if (line.parse(words))
      throw BadInput("The script comes first, as in: clsandbox demo why_barriers --play 3");
    return exit_fine;
  }
  const fs::path shipped = data_folder() / "media" / "demos" / (words[0] + ".demo");
  const fs::path file =
      !fs::is_regular_file(words[0]) && fs::exists(shipped) ? shipped : fs::path(words[0]);
  const Course course = whole_course();
  const DemoScript script = read_demo_script(file, course);
  Words flags(words.begin() + 1, words.end());
  if (std::none_of(flags.begin(), flags.end(),
                   [](const std::string& flag) { return flag.starts_with("--step"); }))
    flags.push_back("--step=" + course.lesson(script.lesson).steps.at(script.slides[0].step).name);
  flags.push_back("--demo=" + file.string());
  become(script.lesson, flags);
}

}  // namespace clsandbox
