#pragma once

#include "check/host/check.hpp"
#include "check/judging/comparison.hpp"
#include "os/paths.hpp"
#include "os/process.hpp"
#include "tracing/layer.hpp"

namespace clsandbox {

/// Where and how to run a program.
struct HostSetup {
  bool simulated = false;
  /// Otherwise, the library of the one OpenCL driver that the program finds; empty for all.
  std::string driver;
  LayerSettings layer;
  std::uint8_t fill = poison;  ///< What the simulator's unwritten memory holds.
};

/// A launch in which the simulator saw faults.
struct FaultyLaunch {
  std::size_t number = 0;  ///< Among the program's launches, from 0.
  std::string source;
  Observation seen;
};

/// What came of one run.
struct HostOutcome {
  Finished finished;
  bool flooded = false;  ///< It was stopped for printing too much.
  Trace trace;
  std::vector<FaultyLaunch> faulty;  ///< In order of time.
  bool unwatched = false;            ///< The simulator could not follow some launch.
};

/// A learner's C program, built in a folder of its own.
class HostProgram {
 public:
  HostProgram(const fs::path& source, bool uses_gl, std::stop_token stop);

  /// The C file as it was built.
  const SourceFile& source() const { return source_; }
  fs::path executable() const { return folder_.path() / program_file("program"); }

  /// Nothing if it builds. Throws BadInput if a C compiler or OpenCL's headers are missing.
  std::optional<Finding> build();

  HostOutcome run(const HostRun& run, const HostSetup& setup) const;

  /// Builds it again with AddressSanitizer, and gives that run's error output. It is empty where
  /// the compiler has no sanitizer.
  std::string run_sanitized(const HostRun& run, const HostSetup& setup) const;
  fs::path sanitized_executable() const { return folder_.path() / program_file("sanitized"); }

 private:
  Finished compile(const fs::path& executable, bool sanitized) const;
  HostOutcome start(const fs::path& executable, const HostRun& run, const HostSetup& setup) const;

  SourceFile source_;
  bool uses_gl_;
  std::stop_token stop_;
  TemporaryFolder folder_;
};

}  // namespace clsandbox
