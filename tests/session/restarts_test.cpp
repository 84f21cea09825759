#include "session/restarts.hpp"

#include <doctest/doctest.h>

#include <functional>

#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"
#include "session/supervisor_link.hpp"

using namespace clsandbox;

namespace {

const Ending segfault{139, "Segmentation fault"};

/// Stands in for a lesson with a saved kernel, an earlier good one, and a slider at its end.
struct FakeLesson {
  LessonMemory memory{{SupervisorLink::fallback, "earlier"}, {"control/blur/radius", "12"}};

  bool slider_moved() const { return memory.contains("control/blur/radius"); }
  /// What a lesson runs after it has inherited `memory`; empty for nothing.
  std::string kernel() const {
    for (const char* text : {"saved", "earlier"})
      if (!blamed_fault(memory, text) && !memory.contains(SupervisorLink::parked))
        return text;
    return "";
  }
  Aftermath die(const Ending& ending, bool may_restart = true) {
    if (!kernel().empty())
      memory[SupervisorLink::running] = content_hash(kernel());
    return after_death(memory, ending, may_restart);
  }
  /// How often it is restarted before it stays up.
  int restarts_while(const std::function<bool()>& crashes) {
    int restarts = 0;
    for (; crashes() && restarts < 100; ++restarts)
      REQUIRE_FALSE(die(segfault).exit_status);
    return restarts;
  }
};

}  // namespace

TEST_CASE_FIXTURE(FakeLesson, "a fatal kernel gives way to the last good one") {
  CHECK(restarts_while([&] { return kernel() == "saved"; }) == 1);
  CHECK(kernel() == "earlier");
  CHECK(slider_moved());
  CHECK(blamed_fault(memory, "saved") == segfault.fault);
}

TEST_CASE_FIXTURE(FakeLesson, "a slider that is fatal to both kernels is reset") {
  CHECK(restarts_while([&] { return slider_moved() && !kernel().empty(); }) == 2);
  CHECK(kernel() == "earlier");
}

TEST_CASE_FIXTURE(FakeLesson, "two fatal kernels leave a window with neither") {
  CHECK(restarts_while([&] { return !kernel().empty(); }) == 3);
  CHECK_FALSE(memory.contains(SupervisorLink::parked));
}

TEST_CASE_FIXTURE(FakeLesson, "a step that moves its own slider cannot restart for ever") {
  CHECK(restarts_while([&] {
          memory["control/blur/radius"] = "12";
          return !kernel().empty();
        }) == 3);
}

TEST_CASE_FIXTURE(FakeLesson, "a step that dies whatever it runs is parked, and then given up") {
  CHECK(restarts_while([&] { return !memory.contains(SupervisorLink::parked); }) == most_restarts);
  CHECK(die(segfault).exit_status == exit_no_device);
}

TEST_CASE_FIXTURE(FakeLesson, "no kernel is blamed for a death from outside") {
  const Ending killed{137, "Killed", "was killed from outside"};
  const Aftermath headless = die(killed, false);
  CHECK(headless.exit_status == exit_no_device);
  CHECK(headless.message == "The lesson was killed from outside.");
  CHECK_FALSE(die(killed).exit_status);
  CHECK(kernel() == "saved");
  CHECK(slider_moved());
  CHECK(die(segfault, false).exit_status == exit_check_failed);
}
