#include <algorithm>

#include "clsandbox/text.hpp"
#include "os/paths.hpp"
#include "traced_run.hpp"

using namespace clsandbox;
using test::traced;

namespace {

const HostCall& first_call(const Trace& trace, const std::string& function) {
  const auto found = std::find_if(trace.calls.begin(), trace.calls.end(),
                                  [&](const HostCall& call) { return call.function == function; });
  REQUIRE(found != trace.calls.end());
  return *found;
}

DeviceWork work_of(const Trace& trace, const std::string& function) {
  return first_call(trace, function).work.value_or(DeviceWork{});
}

}  // namespace

TEST_CASE("a right program keeps its result, and its calls are recorded") {
  const auto [finished, trace] = traced("faulty_host", "none");
  CHECK(finished.output == "25\n");
  CHECK(trace.ended);
  CHECK(trace.mistakes.empty());
  CHECK(trace.calls.size() == trace.calls_made);

  const HostCall& create = first_call(trace, "clCreateBuffer");
  CHECK(argument_list(create) ==
        "context = context 1, flags = CL_MEM_READ_WRITE, size = 40, host_ptr = NULL");
  CHECK(create.result == "buffer 1");
  CHECK(argument_list(first_call(trace, "clSetKernelArg")) ==
        "kernel = kernel scale, index = 0 (values), size = 8, value = buffer 1");

  const DeviceWork upload = work_of(trace, "clEnqueueWriteBuffer");
  const DeviceWork kernel = work_of(trace, "clEnqueueNDRangeKernel");
  const DeviceWork download = work_of(trace, "clEnqueueReadBuffer");
  CHECK(upload.kind == WorkKind::upload);
  CHECK(upload.bytes == 40);
  CHECK(subject_name(trace, upload) == "values");
  CHECK(kernel.global == std::vector<std::uint64_t>{10});
  CHECK(kernel.local == std::vector<std::uint64_t>{5});
  CHECK(download.kind == WorkKind::download);
  CHECK(download.queue == "queue 1");

  // The queue is in order, and the read blocks: these follow from the clocks' being aligned.
  const TimeSpan launched = kernel.on_device.value_or(TimeSpan{});
  const TimeSpan read = download.on_device.value_or(TimeSpan{});
  CHECK(launched.start >= first_call(trace, "clEnqueueNDRangeKernel").on_host.start);
  CHECK(read.end > launched.start);
  CHECK(read.end <= first_call(trace, "clEnqueueReadBuffer").on_host.end);
}

TEST_CASE("the program cannot see that the layer asked for times and parameter names") {
  CHECK(traced("faulty_host", "asks").finished.output == "25\n0 -7 -DUNUSED\n");
}

TEST_CASE("each mistake is named, with its numbers") {
  struct Row {
    const char* word;
    MistakeKind kind;
    const char* message;
  };
  for (const Row& row : std::initializer_list<Row>{
           {"host-pointer", MistakeKind::host_pointer, "Add CL_MEM_COPY_HOST_PTR"},
           {"no-host-pointer", MistakeKind::host_pointer, "the host pointer is NULL"},
           {"row-pitch", MistakeKind::row_pitch, "4 pixels of 4 bytes already takes 16"},
           {"range", MistakeKind::transfer_range, "40 bytes at offset 4"},
           {"buffer-size", MistakeKind::argument_size, "(float* values) is 40"},
           {"scalar-size", MistakeKind::argument_size, "(float factor) is 8 bytes"},
           {"local-value", MistakeKind::argument_value, "NULL as the value"},
           {"index", MistakeKind::argument_value, "no argument 3: scale has 3"},
           {"unset", MistakeKind::unset_argument, "argument 1 of scale (float factor)"},
           {"local-size", MistakeKind::local_size, "Round the global size up to 12"},
           {"unfinished", MistakeKind::unfinished_read, "read of buffer 1 does not block"},
           {"leak", MistakeKind::never_released, "buffer 1 (40 B)"},
           {"extra-retain", MistakeKind::never_released, "kernel scale"},
           {"null-release", MistakeKind::failed_call, "CL_INVALID_MEM_OBJECT (-38)"},
           {"syntax", MistakeKind::failed_call, "undeclared identifier 'missing'"}}) {
    INFO(row.word);
    const test::TracedRun run = traced("faulty_host", row.word);
    CHECK(run.has_mistake(row.kind, row.message));
    if (row.kind != MistakeKind::failed_call)
      CHECK(run.trace.mistakes.size() == 1);
  }
}

TEST_CASE("a mistake is traced to its line") {
  if (!find_program("addr2line"))
    return test::skip("addr2line is not installed");
  const Trace trace = traced("faulty_host", "host-pointer").trace;
  REQUIRE(trace.mistakes.size() == 1);
  const CallSite site = find_call_sites(trace.executable, {trace.mistakes[0].callers}).at(0);
  REQUIRE(site.file.filename() == "faulty_host.c");
  CHECK(trimmed(split_lines(read_file(site.file)).at(site.line - 1)) ==
        "clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof values, values, NULL);");
}

TEST_CASE("a killed program's calls survive, and nothing is called a leak") {
  const Trace trace = traced("faulty_host", "crash").trace;
  CHECK_FALSE(trace.ended);
  CHECK(trace.mistakes.empty());
  REQUIRE_FALSE(trace.calls.empty());
  CHECK(trace.calls.back().function == "clEnqueueReadBuffer");
}

TEST_CASE("an awkward device fails lucky programs only") {
  const test::TracedRun waits = traced("faulty_host", "waits-for-event", {.late_results = true});
  CHECK(waits.finished.output == "25\n");
  CHECK(waits.trace.mistakes.empty());
  CHECK(traced("faulty_host", "waits-late", {.late_results = true}).finished.output == "10\n");
  CHECK(traced("faulty_host", "none", {.skip_kernels = true}).finished.output == "10\n");
  CHECK(traced("faulty_host", "none", {.group_limit = 5}).finished.output == "25\n");
  const test::TracedRun limited = traced("faulty_host", "none", {.group_limit = 4});
  CHECK(limited.finished.output == "10\n");
  CHECK(limited.has_mistake(MistakeKind::local_size, "at most 4"));
}

TEST_CASE("the loader is tried in a child") {
  CHECK(loader_takes_layer());
}

TEST_CASE("a loader may start and stop the layer itself") {
  const test::TracedRun run = traced("newer_loader", layer_path().string());
  CHECK(run.finished.output == "-64 0 0 0 0");
  CHECK(run.trace.ended);
  CHECK(run.has_mistake(MistakeKind::never_released, "event 1 and event 2"));
}
