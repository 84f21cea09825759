#include "clsandbox/errors.hpp"
#include "traced_run.hpp"

using namespace clsandbox;

namespace {

/// Nothing, and a note, if the device cannot go that way.
std::optional<test::TracedRun> unusual(const std::string& way, bool late = false) {
  test::TracedRun run = test::traced("unusual_host", way, {.late_results = late});
  if (run.finished.ending.status != 77)
    return run;
  test::skip("the device cannot try " + way);
  return std::nullopt;
}

}  // namespace

TEST_CASE("every lawful way to wait for a read counts") {
  for (const std::string way :
       {"svm-copy", "svm-map", "svm-fill", "native", "released-queue", "released-event",
        "shuffled-marker", "shuffled-barrier", "shuffled-list", "shuffled-finish", "shape-halves"})
    for (const bool late : {false, true})
      if (const auto run = unusual(way, late)) {
        INFO(way, " ", late);
        CHECK(run->finished.output == "7\n");
        CHECK(run->trace.ended);
        CHECK(run->trace.mistakes.empty());
      }
}

TEST_CASE("a wait for something else does not count") {
  for (const std::string way : {"shuffled-read", "shuffled-event", "released-unused", "released"})
    if (const auto run = unusual(way, true)) {
      INFO(way);
      CHECK(run->finished.output == "0\n");
      CHECK(run->has_mistake(MistakeKind::unfinished_read, "read of buffer 1"));
      CHECK(run->trace.mistakes.size() == 1);
    }
}

TEST_CASE("a buffer lives as long as its sub-buffer") {
  const test::TracedRun run = test::traced("unusual_host", "parent");
  CHECK(run.finished.output == "8\n");
  CHECK(run.trace.mistakes.empty());
}

TEST_CASE("pitches and ranges follow the format and the shape") {
  const auto run = [](const char* way) { return test::traced("unusual_host", way); };
  const test::TracedRun packed = run("shape-packed");
  CHECK(packed.trace.calls_made > 4);
  CHECK_FALSE(packed.has_mistake(MistakeKind::row_pitch, ""));
  CHECK(run("shape-packed-short").has_mistake(MistakeKind::row_pitch, "4 pixels of 4 bytes"));
  CHECK(run("shape-deep").has_mistake(MistakeKind::transfer_range, "which is 4 x 2 x 2"));
  CHECK(run("shape-rows").has_mistake(MistakeKind::transfer_range, "spans 272 bytes"));
}

TEST_CASE("an error's cause fits the call") {
  const auto says = [](int code, const char* call, const char* words) {
    return error_cause(code, call).find(words) != std::string::npos;
  };
  CHECK(says(-64, "clCreateContext", "GL"));
  CHECK_FALSE(says(-64, "clCreateBufferWithProperties", "context"));
  CHECK(says(-30, "clEnqueueReadBuffer", "pointer"));
  for (const char* call : {"clEnqueueCopyBuffer", "clEnqueueMapBuffer", "clEnqueueFillImage"})
    CHECK_FALSE(says(-30, call, "pointer"));
  CHECK(says(-30, "clEnqueueFillBuffer", "pattern"));
  CHECK(says(-30, "clEnqueueCopyImageToBuffer", "pixels"));
  CHECK(says(-30, "clEnqueueReadBufferRect", "rows"));
  CHECK(error_name(-72) == "CL_MAX_SIZE_RESTRICTION_EXCEEDED");
}
