#include "check/host_program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "calls/call_log.hpp"
#include "check/checker.hpp"
#include "check/simulator_setup.hpp"
#include "compute/snapshot.hpp"
#include "os/failure.hpp"
#include "os/paths.hpp"
#include "os/text.hpp"

namespace clsandbox {
namespace {

constexpr std::size_t most_output = 1U << 20U;
constexpr Milliseconds build_timeout(60'000);
constexpr Milliseconds simulator_timeout(20'000);
constexpr Milliseconds device_timeout(90'000);

HostOutcome run_with_input(Command command, const std::string& input, Milliseconds timeout,
                           const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  command.input = command.output = command.errors = Stream::pipe;
  Process process(command);
  const std::jthread feeder([&] {
    process.input().write(input);
    process.input().close();
  });
  const Clock::time_point deadline = Clock::now() + timeout;
  HostOutcome outcome;
  Finished& finished = outcome.finished;
  for (bool more = true; more;) {
    const bool ended = process.wait(Milliseconds(process.output().ended() ? 2 : 0)).has_value();
    const std::string errors = process.errors().read(Milliseconds(0));
    const std::string output = process.output().read(Milliseconds(errors.empty() ? 10 : 0));
    finished.errors += errors;
    finished.output += output;
    finished.timed_out = Clock::now() > deadline;
    outcome.flooded = finished.output.size() + finished.errors.size() > most_output;
    more = (!ended || !errors.empty() || !output.empty()) && !finished.timed_out &&
           !outcome.flooded && !stop.stop_requested();
  }
  process.kill();
  finished.ending = process.wait(Milliseconds(0)).value_or(Ending{});
  if (!finished.ending.outside_cause.empty() && !stop.stop_requested())
    throw NoDevice(
        fmt::format("The program {}, so it was not judged.", finished.ending.outside_cause));
  return outcome;
}

/// The first error of a GCC or Clang log.
Finding compile_finding(const fs::path& source, const std::string& log) {
  constexpr std::string_view mark = "error: ";
  Finding finding{.kind = FindingKind::compile_error,
                  .file = source,
                  .message = "The program does not build.",
                  .detail = log.substr(0, 1500)};
  const auto mentions = [&](std::string_view words) { return log.find(words) != log.npos; };
  const std::string prefix = source.string() + ":";
  for (const std::string_view line : split_lines(log)) {
    if (line.starts_with(prefix) && line.find(mark) != line.npos && finding.line == 0) {
      finding.line = static_cast<int>(
          std::strtol(std::string(line.substr(prefix.size())).c_str(), nullptr, 10));
      finding.message = fmt::format("Line {} does not compile: {}", finding.line,
                                    line.substr(line.find(mark) + mark.size()));
    }
  }
  if (mentions("undefined reference to `main'") || mentions("undefined symbol: main"))
    finding = {FindingKind::compile_error, source, 0,
               "The file has no main function yet. Start with one that reads the input."};
  else if (mentions("CL/cl.h: No such") || mentions("cannot find -lOpenCL"))
    finding.message =
        "OpenCL's development files are missing (Debian and Ubuntu: ocl-icd-opencl-dev).";
  else if (mentions("EGL/egl.h: No such") || mentions("cannot find -lEGL"))
    finding.message = "EGL's development files are missing (Debian and Ubuntu: libegl-dev).";
  return finding;
}

}  // namespace

HostProgram::HostProgram(const fs::path& source, bool uses_gl, std::stop_token stop)
    : source_(fs::absolute(source).lexically_normal()), uses_gl_(uses_gl), stop_(std::move(stop)) {}

std::optional<Finding> HostProgram::build() const {
  try {
    // It refuses what is not text, or too large, in the same words as for a kernel.
    take_snapshot(source_);
  } catch (const BadInput& failure) {
    return Finding{FindingKind::compile_error, source_, 0, failure.what()};
  }
  const std::string compiler = find_program("cc") ? "cc" : CLSANDBOX_C_COMPILER;
  if (compiler != "cc" && !fs::exists(compiler))
    throw BadInput(
        "A host exercise needs a C compiler, and there is no cc on PATH. Install one (Debian and "
        "Ubuntu: gcc).");
  const std::string libraries = fs::path(CLSANDBOX_OPENCL_LIBRARY).parent_path().string();
  Command command{
      .words = {compiler, "-g", "-O0", "-DCL_TARGET_OPENCL_VERSION=120",
                "-Werror=implicit-function-declaration", "-Werror=int-conversion",
                "-Werror=incompatible-pointer-types", "-idirafter", CLSANDBOX_OPENCL_HEADERS, "-x",
                "c", source_.string(), "-o", executable().string(), "-L" + libraries,
                "-Wl,-rpath," + libraries, "-lOpenCL", "-lm"},
      .environment = {{"LC_ALL", "C"}, {"TMPDIR", folder_.path().string()}}};
  if (uses_gl_)
    command.words.insert(command.words.end(), {"-lEGL", "-lGL"});
  const Finished finished = run_with_input(command, "", build_timeout, stop_).finished;
  if (finished.ending.status == 0)
    return std::nullopt;
  return compile_finding(source_, finished.errors);
}

HostOutcome HostProgram::run(const HostRun& run, const std::string& driver, LayerSettings settings,
                             Milliseconds timeout) const {
  const TemporaryFolder scratch;
  const fs::path simulator_log = scratch.path() / "oclgrind.log";
  settings.log_folder = scratch.path();
  Command command{.words = {executable().string()},
                  .environment = layer_environment(settings),
                  .folder = scratch.path()};
  command.environment.insert({{"OCLGRIND_LOG", simulator_log.string()},
                              {"OCLGRIND_DATA_RACES", "1"},
                              {"OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable"},
                              // PoCL's optimiser gets some right loops around a barrier wrong.
                              {"POCL_EXTRA_BUILD_FLAGS", "-cl-opt-disable"},
                              {"OCLGRIND_MAX_ERRORS", "1"},
                              {"OCLGRIND_NUM_THREADS", "1"}});
  if (driver == simulator_driver().string())
    command.environment.merge(simulator_environment());
  if (!driver.empty()) {
    command.environment["OCL_ICD_FILENAMES"] = "";
    write_file(scratch.path() / "vendors" / "only.icd", driver + "\n");
    command.environment["OCL_ICD_VENDORS"] = (scratch.path() / "vendors").string();
  }
  std::string input;
  for (const double number : run.input)
    input += fmt::format("{:.9g}\n", number);

  HostOutcome outcome = run_with_input(command, input, timeout, stop_);
  if (std::vector<Trace> traces = read_call_logs(scratch.path()); !traces.empty())
    outcome.trace = std::move(traces.front());
  if (outcome.finished.ending.status != 0)
    forget_leaks(outcome.trace);
  if (fs::exists(simulator_log))
    outcome.simulator_log = trimmed(read_file(simulator_log));
  return outcome;
}

namespace {

bool is_right(const HostRun& run, const HostOutcome& outcome) {
  const std::vector<bool> wrong = host_output_array(run, outcome).wrong;
  return std::find(wrong.begin(), wrong.end(), true) == wrong.end();
}

bool reads_in_haste(const Trace& trace) {
  return std::any_of(trace.calls.begin(), trace.calls.end(), is_unblocked_read);
}

/// Runs a program's cases, and gathers the verdict.
class HostCheck {
 public:
  HostCheck(const HostProgram& program, const HostTask& task) : program_(program), task_(task) {}

  /// False if the run fails.
  bool try_run(const HostRun& run, const std::string& driver, Milliseconds timeout) {
    HostOutcome outcome = program_.run(run, driver, settings_for(run), timeout);
    if (!has_layer_)
      has_layer_ = !outcome.trace.calls.empty() || loader_takes_layer();
    if (task_.shares_with_gl && !has_layer())
      throw NoDevice("This exercise cannot be checked without the layer, which emulates sharing. " +
                     why_no_layer());
    if (!is_right(run, outcome) && !outcome.finished.timed_out && reads_in_haste(outcome.trace)) {
      LayerSettings patient = settings_for(run);
      patient.blocking_reads = true;
      outcome.right_if_reads_block = is_right(run, program_.run(run, driver, patient, timeout));
    }
    verdict.findings = judge_host_run(program_, task_, run, outcome, has_layer());
    if (verdict.cases.empty() || verdict.cases.back().label != run.label)
      verdict.cases.push_back({run.label});
    verdict.cases.back().passed = verdict.findings.empty();
    verdict.shown_case = run.label;
    verdict.shown = {host_output_array(run, outcome)};
    verdict.calls = std::make_shared<const Trace>(std::move(outcome.trace));
    return verdict.findings.empty();
  }

  /// A launch for show, beside a loop on the host, gives the same output when it is skipped.
  void try_without_kernels(const HostRun& run, const std::string& driver) {
    LayerSettings settings = settings_for(run);
    settings.skip_kernels = true;
    if (is_right(run, program_.run(run, driver, settings, device_timeout)))
      verdict.findings.push_back(
          {FindingKind::wrong_result, program_.source(), 0,
           "The program prints the right numbers even when its kernels are skipped, so they do not "
           "come from the device. Print what the kernel computed.",
           run.label});
  }

  bool has_layer() const { return has_layer_.value_or(true); }

  Verdict verdict;

 private:
  LayerSettings settings_for(const HostRun& run) const {
    return {.emulate_sharing = task_.shares_with_gl,
            .group_limit = run.group_limit,
            .late_results = true};
  }

  const HostProgram& program_;
  const HostTask& task_;
  std::optional<bool> has_layer_;
};

std::string host_caveat(const HostTask& task, bool has_simulator, bool has_layer) {
  if (!has_layer)
    return "Only the output was judged. " + why_no_layer();
  if (task.shares_with_gl)
    return "Sharing was emulated. The calls and the output were judged, but not the kernel's own "
           "accesses: Oclgrind cannot run in a process with GL.";
  return has_simulator ? ""
                       : "Oclgrind is not installed, so races and accesses beyond a buffer inside "
                         "the kernel could not be looked for.";
}

}  // namespace

std::optional<Verdict> check_host_program(const fs::path& source, const HostTask& task,
                                          const DeviceInfo& device, const std::stop_token& stop) {
  // Oclgrind and Mesa bring different versions of LLVM, and crash in one process.
  const std::string simulator =
      simulator_available() && !task.shares_with_gl ? simulator_driver().string() : "";
  const HostProgram program(source, task.shares_with_gl, stop);
  HostCheck check(program, task);
  if (const std::optional<Finding> failure = program.build()) {
    check.verdict.findings = {*failure};
  } else {
    const std::string driver = device.driver.extension() == ".icd"
                                   ? std::string(trimmed(read_file(device.driver)))
                                   : device.driver.string();
    const std::vector<HostRun> runs = task.runs();
    const std::string& first = simulator.empty() ? driver : simulator;
    const auto passes = [&](const HostRun& run) {
      return check.try_run(run, first, simulator.empty() ? device_timeout : simulator_timeout);
    };
    // The simulator answers sooner, and keeps a wild kernel off the device, which has the last
    // word.
    if (std::all_of(runs.begin(), runs.end(), passes) &&
        (simulator.empty() || check.try_run(runs.back(), driver, device_timeout)) &&
        check.has_layer())
      check.try_without_kernels(runs.back(), first);
  }
  if (stop.stop_requested())
    return std::nullopt;
  Verdict& verdict = check.verdict;
  verdict.passed = verdict.findings.empty();
  verdict.simulated = !simulator.empty() && check.has_layer();
  if (verdict.passed || !check.has_layer())
    verdict.caveat = host_caveat(task, !simulator.empty(), check.has_layer());
  return verdict;
}

}  // namespace clsandbox
