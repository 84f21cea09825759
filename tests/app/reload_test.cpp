// Real saves, good and fatal, into real windows.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <random>
#include <thread>

#include "os/paths.hpp"
#include "simulator/setup.hpp"
#include "support/places.hpp"
#include "support/running_lesson.hpp"

using namespace clsandbox;
using namespace clsandbox::test;

namespace {

std::string add_kernel(const std::string& body) {
  return "kernel void add(global const float *a, global const float *b, global float *out)\n{\n"
         "    size_t i = get_global_id(0);\n    " +
         body + "\n}\n";
}

struct AtTheDesk {
  Display display;
  TemporaryFolder folder;
  fs::path workspace = folder.path() / "my wörk";
  fs::path add = workspace / "02_buffer_sum" / "host_cycle.cl";
  std::vector<std::string> whole_cycle{"02_buffer_sum", "--set", "call=15"};
};

std::string first_kind(const Json& reload) {
  return reload["findings"].empty() ? "" : reload["findings"][0].value("kind", "");
}

bool all_end(const std::vector<int>& processes) {
  for (int tries = 0; tries < 300; ++tries, std::this_thread::sleep_for(Milliseconds(100)))
    if (std::none_of(processes.begin(), processes.end(), is_alive))
      return true;
  return false;
}

long resident_mebibytes(int process) {
  long size = 0, pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> size >> pages;
  return pages / 256;
}

}  // namespace

TEST_CASE_FIXTURE(AtTheDesk, "a right kernel that PoCL miscompiles shows the right result") {
  RunningLesson lesson(display, workspace,
                       {"04_dot_product", "--step", "dot", "--kernel",
                        data("verdicts/dot/tree_of_neighbours.cl").string()});
  lesson.await("ready");
  const Json result = lesson.close();
  CHECK(result["dot"].get<double>() == doctest::Approx(result["exact"].get<double>()));
}

TEST_CASE_FIXTURE(AtTheDesk, "a fatal save is held, and the last good kernel runs on") {
  RunningLesson lesson(display, workspace, whole_cycle);
  lesson.await("ready");
  write_file(add, add_kernel("out[i] = a[i] * b[i];"));
  const Json wrong = lesson.await("reload");
  CHECK(wrong["status"] == "live");
  CHECK(first_kind(wrong) == "wrong-result");

  for (const auto& fatal : {std::pair("out[i] = a[i] +;", "compile-error"),
                            std::pair("out[i + 100000000] = 1;", "out-of-bounds"),
                            std::pair("while (a[i] != 0) out[i] += 1;", "timeout")}) {
    // Written in place, as some editors do.
    std::ofstream(add) << add_kernel(fatal.first);
    const Json reload = lesson.await("reload");
    CHECK(reload["status"] == "held");
    CHECK(first_kind(reload) == fatal.second);
    CHECK(reload["findings"][0]["line"] == 4);
  }
  const std::vector<int> children = lesson.descendants();
  CHECK(children.size() >= 2);
  CHECK(lesson.close()["first"] == 1 * 9);
  CHECK(all_end(children));
}

TEST_CASE_FIXTURE(AtTheDesk, "a kernel with a race does not stand in for a held one") {
  if (!simulator_available()) {
    skip("races are found by Oclgrind");
    return;
  }
  write_file(folder.path() / "good.cl", add_kernel("out[i] = a[i] + b[i];"));
  write_file(folder.path() / "racy.cl", add_kernel("out[i] = 7; out[0] = 100 + i;"));
  write_file(folder.path() / "broken.cl", add_kernel("out[i] = a[i] +;"));
  const fs::path script = folder.path() / "three.demo";
  write_file(script,
             "lesson 02\nstep host_cycle\nset call=15\nkernel good.cl\n\n"
             "kernel racy.cl\n\nkernel broken.cl\n");
  RunningLesson demo(display, workspace, {"clsandbox", "demo", script.string(), "--play", "0"});
  const Json result = demo.await("result");
  CHECK(result["slide_findings"] == "none race compile-error");
  CHECK(result["first"] == 1 + 9);
}

TEST_CASE_FIXTURE(AtTheDesk, "saving an included file reloads, and printf stays out of the JSON") {
  write_file(add.parent_path() / "bonus.h", "#define BONUS 1\n");
  write_file(add,
             "#include \"bonus.h\"\n" + add_kernel("printf(\"hi\\n\"); out[i] = a[i] + BONUS;"));
  RunningLesson lesson(display, workspace, whole_cycle);
  lesson.await("ready");
  write_file(add.parent_path() / "bonus.h", "#define BONUS 41\n");
  CHECK(lesson.await("reload")["status"] == "live");
  CHECK(lesson.close()["first"] == 42);
}

TEST_CASE_FIXTURE(AtTheDesk, "a kernel that is fatal only at full size restarts the lesson") {
  // Only the lesson's own data has 10 beside 0.
  const std::string only_live = "out[i] = 7; if (a[i] == 10 && b[i] == 0) ";
  std::string fatal, kind;
  SUBCASE("a crash") {
    fatal = only_live + "out[1L << 44] = 1;";
    kind = "crash";
  }
  SUBCASE("a hang") {
    fatal = only_live + "for (volatile int forever = 1; forever;) {}";
    kind = "timeout";
  }
  write_file(add, add_kernel("out[i] = 5;"));
  whole_cycle.insert(whole_cycle.end(), {"--device", "cpu"});
  RunningLesson lesson(display, workspace, whole_cycle);
  lesson.await("ready");
  write_file(add, add_kernel(fatal));
  const Json reload = lesson.await("reload");
  CHECK(reload["status"] == "held");
  CHECK(first_kind(reload) == kind);
  CHECK(lesson.await("ready")["step"] == "host_cycle");
  CHECK(lesson.close()["first"] == 5);
}

TEST_CASE_FIXTURE(AtTheDesk, "when the last good kernel is fatal too, the restarts still end") {
  // Both crash on the lesson's own data, which the step sends only at its last calls.
  const std::string fatal = "out[i] = 7; if (a[i] == 10 && b[i] == 0) out[1L << 44] = 1;";
  write_file(add, add_kernel(fatal));
  RunningLesson lesson(display, workspace, {"02_buffer_sum", "--device", "cpu"});
  lesson.await("ready");
  write_file(add, add_kernel(fatal + " // Saved again."));
  CHECK(lesson.await("reload")["status"] == "live");
  for (int call = 0; call < 15; ++call)
    lesson.press("n");
  for (int restart = 0; restart < 2; ++restart)
    CHECK(first_kind(lesson.await("reload")) == "crash");
  lesson.await("ready");
  write_file(add, add_kernel("out[i] = a[i] + b[i];"));
  CHECK(lesson.await("reload")["status"] == "live");
}

TEST_CASE_FIXTURE(AtTheDesk, "after 200 mixed saves the last one wins, and nothing is left") {
  const fs::path temporary = folder.path() / "tmp";
  fs::create_directory(temporary);
  RunningLesson lesson(display, workspace, whole_cycle, {{"TMPDIR", temporary.string()}});
  lesson.await("ready");
  const int window = lesson.descendants().at(0);
  const char* fatal[] = {"out[i] = ;", "out[i - 9] = 0;", "for (;;) out[i] += 1;"};
  std::mt19937 random(7);
  std::vector<long> memory;
  for (int half = 1; half <= 2; ++half) {
    for (int save = 1; save < 100; ++save) {
      write_file(add,
                 add_kernel(random() % 2 == 0 ? fatal[random() % 3]
                                              : fmt::format("out[i] = {};", half * 1000 + save)));
      std::this_thread::sleep_for(Milliseconds(random() % 8 == 0 ? 900 : random() % 150));
    }
    write_file(add, add_kernel("out[i] = a[i] + b[i];"));
    while (!lesson.await("reload")["findings"].empty()) {
    }
    memory.push_back(resident_mebibytes(window));
  }
  REQUIRE(is_alive(window));
  MESSAGE("MiB after 100 and 200 saves: ", memory[0], ", ", memory[1]);
  CHECK(memory[1] < memory[0] + 40);
  const std::vector<int> children = lesson.descendants();
  CHECK(lesson.close()["first"] == 10);
  CHECK(all_end(children));
  CHECK(fs::is_empty(temporary));
  CHECK(std::distance(fs::directory_iterator(add.parent_path()), {}) == 1);
}

TEST_CASE_FIXTURE(AtTheDesk, "two lessons keep each other's progress, and a kill loses none") {
  RunningLesson one(display, workspace, {"clsandbox", "sum"});
  RunningLesson two(display, workspace, {"clsandbox", "reverse"});
  CHECK(one.await("check")["passed"] == false);
  CHECK(two.await("check")["passed"] == false);
  const fs::path solutions = data_folder() / "kernels" / "02_buffer_sum" / "solutions";
  for (const char* name : {"sum.cl", "reverse.cl"})
    write_file(add.parent_path() / name, read_file(solutions / name));
  for (RunningLesson* lesson : {&one, &two}) {
    CHECK(lesson->await("check")["passed"] == true);
    const std::vector<int> children = lesson->descendants();
    lesson->process().kill();
    CHECK(all_end(children));
  }
  std::vector<std::string> passed;
  for (const Json& step :
       run_program({"clsandbox", "list", "--json", "--workspace", workspace}).events("step"))
    if (step["passed"] == true)
      passed.push_back(step["step"]);
  CHECK(passed == std::vector<std::string>{"sum", "reverse"});
  CHECK(read_file(add.parent_path() / "sum.cl") == read_file(solutions / "sum.cl"));
}

TEST_CASE_FIXTURE(AtTheDesk, "keys lead into the next lesson, where the learner later resumes") {
  {
    RunningLesson lesson(display, workspace, {"clsandbox"});
    CHECK(lesson.await("ready")["step"] == "paint");
    for (const char* step : {"platforms", "limits", "choosing", "host_cycle", "round_up"}) {
      lesson.press("Next");
      CHECK(lesson.await("ready")["step"] == step);
    }
    CHECK(lesson.close()["spare"] == 2);
  }
  CHECK(RunningLesson(display, workspace, {"clsandbox"}).await("ready")["step"] == "round_up");
}

TEST_CASE_FIXTURE(AtTheDesk, "watch checks each save") {
  RunningLesson watch(display, workspace, {"clsandbox", "watch"});
  CHECK(first_kind(watch.await("check")) == "out-of-bounds");
  write_file(add.parent_path() / "saxpy.cl",
             read_file(data_folder() / "kernels/02_buffer_sum/solutions/saxpy.cl"));
  const Json verdict = watch.await("check");
  CHECK(verdict["step"] == "saxpy");
  CHECK(verdict["passed"] == true);
}

TEST_CASE_FIXTURE(AtTheDesk, "a key switches the device without a restart") {
  const std::map<std::string, std::string> both{{"RUSTICL_ENABLE", "llvmpipe"}};
  if (run_program({"01_platforms", "--headless", "--device", "llvmpipe"}, both).status == 3)
    return skip("there is no second device");
  RunningLesson lesson(display, workspace, {"02_buffer_sum", "--step", "round_up", "--set", "n=13"},
                       both);
  const Json first = lesson.await("ready")["device"];
  const int window = lesson.descendants().at(0);
  lesson.press("ctrl+d");
  CHECK(lesson.await("ready")["device"] != first);
  CHECK(is_alive(window));
  CHECK(lesson.close()["spare"] == 3);
}
