#include <algorithm>

#include "traced_run.hpp"

using namespace clsandbox;

namespace {

test::TracedRun emulated(const std::string& word, bool late = false) {
  return test::traced("faulty_sharing", word, {.emulate_sharing = true, .late_results = late});
}

}  // namespace

TEST_CASE("emulated sharing copies at acquire and release, and enforces the rules") {
  if (!fs::exists(test::build_folder() / "tests" / "faulty_sharing"))
    return test::skip("EGL's headers are not installed");
  const test::TracedRun right = emulated("none");
  if (right.finished.ending.status == 77)
    return test::skip("there is no surfaceless EGL");

  const std::string changed = "vertex 30, row length 2, error 0, red 200\n";
  CHECK(right.finished.output == changed);
  CHECK(right.trace.mistakes.empty());
  CHECK(right.trace.emulated_sharing);
  CHECK(std::count_if(right.trace.calls.begin(), right.trace.calls.end(), [](const HostCall& call) {
          return call.work && call.work->emulated && !call.work->on_device;
        }) == 2);

  const test::TracedRun forgets = emulated("no-acquire");
  CHECK(forgets.finished.ending.status == 4);
  CHECK(forgets.has_mistake(MistakeKind::not_acquired, "image 1 (in) without acquiring"));
  CHECK(emulated("acquires-twice").has_mistake(MistakeKind::sharing_rule, "acquired already"));
  CHECK(emulated("incomplete").has_mistake(MistakeKind::sharing_rule, "is not complete"));
  CHECK(emulated("redefined").has_mistake(MistakeKind::sharing_rule, "was redefined"));
  CHECK(emulated("plain-context").has_mistake(MistakeKind::sharing_rule, "CL_GL_CONTEXT_KHR"));
  CHECK(emulated("no-release").finished.output.starts_with("vertex 3,"));
  CHECK(emulated("no-finish", true).finished.output.starts_with("vertex 3,"));
  CHECK(emulated("part").finished.output == changed);
  CHECK(emulated("part-not-acquired").has_mistake(MistakeKind::not_acquired, "in GL buffer 1"));
  CHECK(emulated("formats").finished.output == "0 wrong, all that are required\n");
  CHECK(emulated("none", true).finished.output == changed);
}
