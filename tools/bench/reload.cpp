// How long a learner waits after a save. It drives a real lesson, window and all.

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>

#include "base/json_lines.hpp"
#include "bench.hpp"
#include "clsandbox/opencl.hpp"
#include "os/environment.hpp"
#include "os/paths.hpp"
#include "os/process.hpp"

namespace clsandbox {
namespace {

constexpr const char* specialisation = "POCL_WORK_GROUP_SPECIALIZATION";

double milliseconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

/// Lesson 02's sum, with a name in it that no driver has in its cache.
std::string fresh_sum(const std::string& value) {
  return fmt::format(
      "kernel void sum(global const float *a, global const float *b, global float *out, uint n)\n"
      "{{\n    size_t i = get_global_id(0), unused_{} = 0;\n    if (i < n)\n        out[i] = "
      "{};\n}}\n",
      std::random_device()(), value);
}

class WatchedLesson {
 public:
  WatchedLesson(const DeviceInfo& device, const fs::path& kernel, const fs::path& workspace,
                const std::string& pane)
      : process_({.words = {program_path("02_buffer_sum").string(), "--step", "sum", "--json",
                            "--device", std::to_string(device.index), "--kernel", kernel.string(),
                            "--workspace", workspace.string(), "--pane", pane},
                  .environment = {{specialisation, "0"},
                                  {"SDL_VIDEODRIVER",
                                   environment("DISPLAY") || environment("WAYLAND_DISPLAY")
                                       ? ""
                                       : "offscreen"}},
                  .output = Stream::pipe,
                  .errors = Stream::discard}) {}

  /// Reads until both events have come, in either order. Returns the first named, and when it came.
  std::pair<Json, double> await(const std::string& event, const std::string& other) {
    std::pair<Json, double> found;
    double waited = 0;
    for (bool has_other = false; found.first.is_null() || !has_other;) {
      Json line;
      waited += milliseconds_of([&] { line = next_line(); });
      has_other = has_other || line["event"] == other;
      if (line["event"] == event)
        found = {line, waited};
    }
    return found;
  }

 private:
  Json next_line() {
    for (int silent = 0; unread_.find('\n') == std::string::npos; ++silent) {
      if (process_.output().ended() || silent == 120)
        throw std::runtime_error("lesson 02 did not answer; try: clsandbox sum");
      unread_ += process_.output().read(Milliseconds(1000));
    }
    const std::size_t end = unread_.find('\n');
    Json line = Json::parse(unread_.substr(0, end));
    unread_.erase(0, end + 1);
    return line;
  }

  Process process_;
  std::string unread_;
};

double build_and_launch(const cl::Context& context, const cl::CommandQueue& queue) {
  const cl::Buffer in(context, CL_MEM_READ_ONLY, 64), out(context, CL_MEM_WRITE_ONLY, 64);
  const Snapshot source = snapshot_of_text("sum.cl", fresh_sum("a[i] + b[i]"));
  return milliseconds_of([&] {
    cl::Kernel kernel(build_program(context, source), "sum");
    kernel.setArg(0, in);
    kernel.setArg(1, in);
    kernel.setArg(2, out);
    kernel.setArg(3, cl_uint{10});
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, 12, 4);
    queue.finish();
  });
}

/// The first time is left out: that round warms the workers and this process's driver.
void report_median(const Bench& bench, const std::string& name, std::vector<double> times) {
  std::sort(times.begin() + 1, times.end());
  const std::size_t runs = times.size() - 1;
  const double median = times[1 + runs / 2];
  bench.report({name, median, "ms", "", median / 1000, static_cast<int>(runs)});
}

}  // namespace

void bench_reload(Bench& bench) {
  bench.begin("reload", "saves of lesson 02's sum, in its window");
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "sum.cl";
  write_file(file, fresh_sum("a[i] + b[i]"));
  WatchedLesson lesson(bench.device(), file, folder.path() / "workspace", "result");
  const cl::Context context(open_device(bench.device()));
  const cl::CommandQueue queue(context);
  lesson.await("ready", "check");

  struct Kind {
    const char *name, *value, *finding;
    std::vector<double> times;
  };
  Kind kinds[] = {{"compile error shows", "a[i] +", "compile-error"},
                  {"first finding shows", "a[i] - b[i]", "wrong-result"},
                  {"new result is live", "a[i] + b[i]", ""},
                  {"bare build and launch"}};
  const int runs = bench.quick() ? 1 : 9;
  for (int round = 0; round <= runs; ++round) {
    bench.progress(fmt::format("round {} of {}", round + 1, runs + 1));
    for (Kind& kind : kinds) {
      if (kind.value == nullptr) {
        kind.times.push_back(build_and_launch(context, queue));
        continue;
      }
      write_file(file, fresh_sum(kind.value));
      const auto [reload, waited] = lesson.await("reload", "check");
      const Json& findings = reload["findings"];
      if ((findings.empty() ? "" : findings[0].value("kind", "")) != kind.finding)
        return bench.fail(kind.name, "the verdict was " + json_text(reload));
      kind.times.push_back(waited - reload.value("finding_age_ms", 0.0));
    }
  }
  for (const Kind& kind : kinds)
    report_median(bench, kind.name, kind.times);
}

void bench_replay(Bench& bench) {
  bench.begin("replay", "saves of lesson 02's sum, with the Replay tab open");
  const char* name = "replay is ready";
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "sum.cl";
  write_file(file, fresh_sum("a[i] + b[i]"));
  WatchedLesson lesson(bench.device(), file, folder.path() / "workspace", "replay");
  if (lesson.await("replay", "check").first["accesses"] == 0)
    return bench.skip(name, "Nothing was recorded. The replay needs Oclgrind.");
  std::vector<double> times;
  for (int round = 0, runs = bench.quick() ? 1 : 9; round <= runs; ++round) {
    bench.progress(fmt::format("round {} of {}", round + 1, runs + 1));
    write_file(file, fresh_sum("a[i] + b[i]"));
    const auto [replay, waited] = lesson.await("replay", "check");
    if (replay["accesses"] == 0)
      return bench.fail(name, "nothing was recorded");
    times.push_back(waited);
  }
  report_median(bench, name, times);
}

}  // namespace clsandbox
