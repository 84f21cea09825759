#pragma once

// Finding out whether a device really shares with the window.

#include <memory>
#include <string>
#include <vector>

#include <clsandbox/lesson.hpp>
#include <clsandbox/sharing.hpp>

namespace clsandbox {

/// How pixels get from OpenCL to OpenGL.
enum class Display { shared, emulated, copied };

std::string to_string(Display display);

/// The context of a step, as --display asks for it and as the device allows.
struct Sharing {
  /// Tries a pixel round trip in a child process first, once for each device. Unless the learner
  /// chose a device, it moves the lesson to the one behind the window. Throws NoDevice if --display
  /// asks for sharing and there is none.
  explicit Sharing(Stage& s);

  bool shares() const { return display != Display::copied; }

  Display display = Display::copied;
  std::string why_copied;
  bool has_gl = false;
  bool can_emulate = false;  ///< It copies, but the layer could stand in for the driver.
  cl::Context context;
};

/// Offers the emulation on a device that cannot share. It is only ever the learner's choice.
class EmulationSwitch {
 public:
  EmulationSwitch(Stage& s, const Sharing& sharing);
  /// Call it in each pass.
  void obey();

 private:
  Stage& stage_;
  std::optional<Toggle> toggle_;
};

/// What try_sharing() runs in a child process. They use host.hpp's own calls.
SharingTests sharing_tests();

}  // namespace clsandbox
