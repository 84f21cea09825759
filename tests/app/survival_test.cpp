// Kills, limits and damaged files, none of which is the kernel's fault.

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "check/checker.hpp"
#include "check/judging/simulation.hpp"
#include "clsandbox/course.hpp"
#include "clsandbox/failure.hpp"
#include "os/environment.hpp"
#include "os/paths.hpp"
#include "support/places.hpp"
#include "support/running_lesson.hpp"

using namespace clsandbox;
using namespace clsandbox::test;

namespace {

/// Sends a signal to the workers that `parent` has started.
void signal_workers(std::intptr_t parent, int signal) {
  std::error_code gone;
  for (fs::directory_iterator thread(fmt::format("/proc/{}/task", parent), gone);
       thread != fs::directory_iterator(); thread.increment(gone)) {
    std::ifstream children(thread->path() / "children");
    for (int child = 0; children >> child;)
      if (std::error_code dead;
          fs::read_symlink(fmt::format("/proc/{}/exe", child), dead).filename() ==
          "clsandbox-worker")
        kill(child, signal);
  }
}

std::jthread keep_killing_workers(std::intptr_t parent) {
  return std::jthread([parent](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(Milliseconds(2)))
      signal_workers(parent, SIGKILL);
  });
}

struct SolvedSum {
  Course course = whole_course();
  const Step& step = course.step("sum");
  Snapshot solution = take_snapshot(course.lesson(step.lesson).solution_file(step));
  TemporaryFolder folder;
  fs::path file = folder.path() / "02_buffer_sum" / "sum.cl";
  fs::path progress = folder.path() / "progress.json";

  SolvedSum() { write_file(file, solution.files[0].text); }
  test::Outcome run(std::vector<std::string> words) const {
    words.insert(words.begin(), "clsandbox");
    words.insert(words.end(), {"--workspace", folder.path().string()});
    return run_program(words);
  }
};

}  // namespace

TEST_CASE_FIXTURE(SolvedSum, "a worker that is killed between or during requests is replaced") {
  if (!simulator_available())
    return skip("Oclgrind is not installed");
  const Case wanted = step.contract.cases().at(1);
  Worker worker(std::nullopt);
  Simulation simulation(worker, {});
  REQUIRE(simulation.build(solution, step.contract).succeeded);
  const Ran undisturbed = simulation.run(wanted);
  for (const int signal : {SIGKILL, SIGTERM, SIGHUP}) {
    signal_workers(getpid(), signal);
    std::this_thread::sleep_for(Milliseconds(200));
    CHECK(simulation.run(wanted).contents == undisturbed.contents);

    signal_workers(getpid(), SIGSTOP);
    const std::jthread killer([signal] {
      std::this_thread::sleep_for(Milliseconds(200));
      signal_workers(getpid(), signal);
      signal_workers(getpid(), SIGCONT);
    });
    CHECK(simulation.run(wanted).contents == undisturbed.contents);
  }
}

TEST_CASE_FIXTURE(SolvedSum, "a worker that cannot start is no crash, and is tried again") {
  if (!simulator_available())
    return skip("Oclgrind is not installed");
  // With this set, a program lists its libraries and exits.
  set_environment("LD_TRACE_LOADED_OBJECTS", "1");
  Worker worker(std::nullopt);
  const Built stillborn = Simulation(worker, {}).build(solution, step.contract);
  set_environment("LD_TRACE_LOADED_OBJECTS", "");
  CHECK(stillborn.unusable);

  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  const rlimit none{0, files.rlim_max};
  setrlimit(RLIMIT_NOFILE, &none);
  CHECK_THROWS_AS(worker.replace(), NoDevice);
  setrlimit(RLIMIT_NOFILE, &files);
  CHECK(Simulation(worker, {}).build(solution, step.contract).succeeded);
}

TEST_CASE_FIXTURE(SolvedSum, "workers that keep being killed give an error, and no verdict") {
  Process check({.words = {program("clsandbox").string(), "check", "sum", "--workspace",
                           folder.path().string()},
                 .errors = Stream::pipe});
  const std::jthread killer = keep_killing_workers(check.id());
  CHECK(check.wait(long_wait).value_or(Ending()).status == exit_no_device);
  CHECK(check.errors().read(long_wait).find("killed from outside") != std::string::npos);
  CHECK_FALSE(fs::exists(progress));
}

TEST_CASE_FIXTURE(SolvedSum, "a host program that is killed gives an error, and no verdict") {
  write_file(folder.path() / "killed.c",
             "#include <signal.h>\nint main(void) { return raise(SIGKILL); }\n");
  const test::Outcome outcome =
      run({"check", "host_dot", "--kernel", (folder.path() / "killed.c").string()});
  CHECK(outcome.status == exit_no_device);
  CHECK(outcome.errors.find("killed from outside") != std::string::npos);
}

TEST_CASE_FIXTURE(SolvedSum, "a low limit on memory is not blamed on the kernel") {
#ifdef CLSANDBOX_SANITIZED
  return skip("AddressSanitizer cannot start under a limit");
#endif
  for (const char* limit : {"-v 102400", "-v 256000", "-v 409600", "-v 563200", "-d 51200"})
    for (const char* command : {"check sum", "sum --headless"}) {
      const Finished finished = run_to_end(
          {.words = {"sh", "-c",
                     fmt::format(R"(ulimit {} && exec "$0" {} --solution --workspace "$1")", limit,
                                 command),
                     program("clsandbox").string(), folder.path().string()}},
          long_wait);
      INFO(std::string(limit), ", ", std::string(command), ": ", finished.output, finished.errors);
      CHECK(finished.output.find("sum: not") == std::string::npos);
      if (finished.ending.status != exit_fine)
        CHECK(finished.errors.find("that ulimit -") != std::string::npos);
    }
}

TEST_CASE("a low limit on memory is not blamed on a driver") {
#ifdef CLSANDBOX_SANITIZED
  return skip("AddressSanitizer cannot start under a limit");
#endif
  // A second arena of malloc's would, in some runs, leave the doctor itself no room for a thread.
  const Finished doctor =
      run_to_end({.words = {"sh", "-c", R"(ulimit -v 102400 && exec "$0" doctor)",
                            program("clsandbox").string()},
                  .environment = {{"MALLOC_ARENA_MAX", "1"}}},
                 long_wait);
  INFO(doctor.output, doctor.errors);
  CHECK(doctor.output.find("Fault: not-tried") != std::string::npos);
  for (const char* blame : {"driver-crashes", "unloadable-library", "no-platform"})
    CHECK(doctor.output.find(blame) == std::string::npos);
}

TEST_CASE_FIXTURE(SolvedSum, "the window outlives kills, and holds nothing against the kernel") {
  const Display display;
  RunningLesson lesson(display, folder.path(), {"02_buffer_sum", "--step", "sum"});
  CHECK(lesson.await("check")["passed"] == true);
  kill(lesson.descendants().at(0), SIGKILL);
  CHECK(lesson.await("check")["passed"] == true);

  const std::string before = read_file(progress);
  std::jthread killer = keep_killing_workers(lesson.descendants().at(0));
  write_file(file, solution.files[0].text + "// Saved again.\n");
  const Json reload = lesson.await("reload");
  CHECK(reload["findings"].empty());
  CHECK(reload.value("error", "").find("killed from outside") != std::string::npos);
  CHECK(read_file(progress) == before);
  killer = {};
  write_file(file, solution.files[0].text);
  CHECK(lesson.await("check")["passed"] == true);
}

TEST_CASE_FIXTURE(SolvedSum, "damaged progress stops no command") {
  const std::string damaged = R"({"format":1,"last_step":"sum","steps":[]})";
  write_file(progress, damaged);
  CHECK(run({"hint", "dot"}).output.find("Hint 1 of") != std::string::npos);
  const test::Outcome second = run({"hint", "dot"});
  CHECK(second.output.find("Hint 2 of") != std::string::npos);
  CHECK(second.errors.find("progress.json is damaged") != std::string::npos);
  CHECK(run({"check"}).status == exit_fine);
  CHECK(run({"list"}).output.find("\n1 of ") != std::string::npos);
  const Display display;
  CHECK(RunningLesson(display, folder.path(), {"clsandbox", "sum"}).await("check")["passed"] ==
        true);
  CHECK(read_file(progress) == damaged);
}
