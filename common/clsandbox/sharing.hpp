#pragma once

// For a lesson that shares objects with OpenGL. Its GL functions come from <glad/gl.h>, and work
// after Stage::use_gl().

#include <functional>

#include "clsandbox/opencl.hpp"

namespace clsandbox {

/// Each is called with a GL context current, and may throw or crash.
struct SharingTests {
  std::function<bool(const cl::Device&)> pixels_come_back, draws_the_window;
};

struct SharingTrial {
  bool works = false;
  bool behind_gl = false;  ///< The device is the one that draws the window.
  std::string fault;       ///< Why it does not work, as the end of a sentence.
};

/// Runs the tests in a child process, since some drivers crash when they are asked to share.
SharingTrial try_sharing(const DeviceInfo& device);

/// Call it first in main(). In that child it runs the tests and ends the process.
void serve_sharing_trial(int argc, char** argv, const SharingTests& tests);

/// A layer can provide the sharing calls by copying. This says why not; empty if it can.
std::string why_no_emulation();
/// Applies to the contexts that are made from now on.
void emulate_sharing(bool emulate);

/// The latest mistake that the layer saw in this step's calls; empty if there is none.
std::string last_host_mistake();

}  // namespace clsandbox
