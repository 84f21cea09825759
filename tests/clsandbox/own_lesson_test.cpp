// Lessons that are built outside the checkout, against an installation.

#include <doctest/doctest.h>

#include "support/places.hpp"
#include "support/running_lesson.hpp"

using namespace clsandbox;

namespace {

std::string run(const std::vector<std::string>& words) {
  const Finished finished = run_to_end({.words = words}, 3 * test::long_wait);
  REQUIRE_MESSAGE(finished.ending.status == 0, finished.output, finished.errors);
  return finished.output;
}

struct Project {
  TemporaryFolder folder;
  fs::path prefix = folder.path() / "installed here", source = folder.path() / "my own";
  std::string program = (source / "build" / "my_lesson").string();

  Project() {
    run({"cmake", "--install", test::build_folder().string(), "--prefix", prefix.string()});
    run({(prefix / "bin" / "clsandbox").string(), "new", "lesson", source.string()});
  }

  void build() const {
    run({"cmake", "-S", source.string(), "-B", (source / "build").string(), "-G", "Ninja"});
    run({"cmake", "--build", (source / "build").string()});
  }
};

}  // namespace

TEST_CASE_FIXTURE(Project, "a new lesson builds, and has reloading, checking and the replay") {
  build();
  CHECK(test::run_program({program, "--headless", "--json"}).events("result").at(0)["last"] == 121);

  const test::Display display;
  test::RunningLesson lesson(display, source / "workspace", {program, "--step", "reverse"});
  CHECK(lesson.await("check").at("passed") == false);
  write_file(source / "workspace/my_lesson/reverse.cl", read_file(source / "solutions/reverse.cl"));
  CHECK(lesson.await("reload").at("status") == "live");
  const Json check = lesson.await("check");
  CHECK(check.at("passed") == true);
  if (check.at("simulated") != true)
    return test::skip("the replay needs Oclgrind");
  lesson.press("F8");
  CHECK(lesson.await("replay").at("accesses") > 0);
}

TEST_CASE_FIXTURE(Project, "a lesson that was written against release 78f7537 builds unchanged") {
  for (const char* file : {"main.cpp", "steps.cpp", "host.hpp"})
    write_file(source / file, read_file(test::data("released_lesson") / file));
  build();
  CHECK(
      test::run_program({program, "--step", "texel_centres", "--solution", "--headless", "--json"})
          .events("result")
          .at(0)["out"] == "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16");
}
