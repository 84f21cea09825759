#include "sharing.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "host.hpp"

namespace clsandbox {
namespace {

/// OpenGL writes pixels, a kernel inverts them into a second texture, and OpenGL reads those.
bool pixels_come_back(const cl::Device& device) {
  constexpr int width = 7;
  constexpr int height = 5;
  const cl::Context context = shared_context(device);
  const cl::CommandQueue queue(context, device);
  std::vector<std::uint8_t> sent(4 * width * height);
  for (std::size_t i = 0; i < sent.size(); ++i)
    sent[i] = static_cast<std::uint8_t>(37 * i);
  const Texture first(width, height, sent.data());
  const Texture second(width, height, sent.data());
  glFinish();
  Images images{share_texture(context, first), share_texture(context, second), width, height};

  const cl::Program program(context, R"(
      kernel void invert(read_only image2d_t in, write_only image2d_t out) {
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        write_imagef(out, at, 1.0f - read_imagef(in, at));
      })");
  program.build();
  cl::Kernel kernel(program, "invert");
  frame_shared(queue, kernel, images, 1, 1);

  std::vector<std::uint8_t> received(sent.size());
  glBindTexture(GL_TEXTURE_2D, second.name());
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, received.data());
  return std::equal(sent.begin(), sent.end(), received.begin(),
                    [](int before, int after) { return after == 255 - before; });
}

const SharingTrial& trial_of(Stage& s, const DeviceInfo& device) {
  auto& trials = s.keep<std::map<int, SharingTrial>>("sharing trials");
  if (!trials.contains(device.index)) {
    s.working(fmt::format("Trying whether {} can share with OpenGL", device.name));
    trials[device.index] = try_sharing(device);
  }
  return trials[device.index];
}

/// On a machine with two GPUs, the fastest is not always the one that draws the window.
std::optional<int> better_device(Stage& s) {
  const bool chosen = !s.flags().device.empty() || !s.flags().vendor.empty();
  if (std::exchange(s.keep<bool>("looked for the GL device"), true) || chosen ||
      trial_of(s, s.device_info()).behind_gl)
    return std::nullopt;
  for (const DeviceInfo& other : s.machine().devices)
    if (other.works() && other.type == DeviceType::gpu && trial_of(s, other).behind_gl)
      return other.index;
  return std::nullopt;
}

}  // namespace

SharingTests sharing_tests() {
  return {pixels_come_back, [](const cl::Device& device) {
            return device_behind_gl(cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>())()) ==
                   device();
          }};
}

std::string to_string(Display display) {
  return display == Display::shared ? "shared" : display == Display::copied ? "copied" : "emulated";
}

Sharing::Sharing(Stage& s) : has_gl(s.use_gl()) {
  const cl::Device device = s.device();
  const std::string& asked = s.flags().display;
  if (!has_gl) {
    why_copied = "Without a window there is no OpenGL to share with.";
  } else if (asked == "copied") {
    why_copied = "The lesson was started with `--display copied`.";
  } else if (asked == "emulated" || s.keep<bool>("emulate sharing")) {
    why_copied = why_no_emulation();
    display = why_copied.empty() ? Display::emulated : Display::copied;
  } else if (const std::optional<int> better = better_device(s)) {
    // The step starts again on that device, so this context is never drawn with.
    s.restart_on(*better);
    s.notify("Moved to the device that draws this window, since it can share with it.");
    context = cl::Context(device);
    return;
  } else if (const SharingTrial& trial = trial_of(s, s.device_info()); trial.works) {
    display = Display::shared;
  } else {
    why_copied = fmt::format("This device cannot share with the window's OpenGL: {}.", trial.fault);
    can_emulate = why_no_emulation().empty();
  }
  if (!shares() && (asked == "shared" || asked == "emulated"))
    throw NoDevice(fmt::format(
        "--display {} is not possible on {}. {} Try {}another --device, or --display auto to copy.",
        asked, s.device_info().name, why_copied,
        can_emulate ? "--display emulated to run the sharing code anyway, " : ""));
  emulate_sharing(display == Display::emulated);
  context = shares() ? shared_context(device) : cl::Context(device);
}

EmulationSwitch::EmulationSwitch(Stage& s, const Sharing& sharing) : stage_(s) {
  const bool emulate = s.keep<bool>("emulate sharing");
  if (sharing.can_emulate || emulate)
    toggle_.emplace(s, "emulate sharing", false).set(emulate);
}

void EmulationSwitch::obey() {
  bool& emulate = stage_.keep<bool>("emulate sharing");
  if (!toggle_ || *toggle_ == emulate)
    return;
  emulate = *toggle_;
  // Sharing is settled when the context is made, so the step has to start again.
  stage_.restart_on(stage_.device_info().index);
}

}  // namespace clsandbox
