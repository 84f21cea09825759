#include "clsandbox/sharing.hpp"

#include <fmt/core.h>

#include "base/wire.hpp"
#include "clsandbox/errors.hpp"
#include "clsandbox/failure.hpp"
#include "os/paths.hpp"
#include "os/process.hpp"
#include "tracing/layer.hpp"
#include "ui/widgets/gl_window.hpp"

namespace clsandbox {

constexpr std::string_view trial_flag = "--try-sharing";

auto wired(SharingTrial& it) {
  return std::tie(it.works, it.behind_gl, it.fault);
}

SharingTrial try_sharing(const DeviceInfo& device) {
  if (device.max_image_width == 0)
    return {.fault = "it has no images"};
  const Finished child = run_to_end(
      {.words = {running_program().string(), std::string(trial_flag), std::to_string(device.index)},
       .environment = layer_environment(),
       .channel = true},
      Milliseconds(60'000), 0);
  if (!child.last_message.empty())
    return decode<SharingTrial>(child.last_message);
  return {.fault = child.timed_out ? "its driver hung when it was asked to"
                                   : "its driver gave up or crashed when it was asked to"};
}

void serve_sharing_trial(int argc, char** argv, const SharingTests& tests) {
  std::optional<Channel> parent =
      argc == 3 && argv[1] == trial_flag ? Channel::to_parent() : std::nullopt;
  if (!parent)
    return;
  SharingTrial trial{.fault = "every call succeeded, but OpenGL got the wrong pixels"};
  try {
    GlWindow window("sharing trial", {640, 360}, false, false);
    if (!window.use_shared_context(true))
      throw NoDevice("OpenGL gave no second context");
    const cl::Device device = open_device(prepare_machine().devices.at(std::stoul(argv[2])));
    trial.works = tests.pixels_come_back(device);
    // Told at once, since the next call may crash.
    parent->send(encode(trial));
    trial.behind_gl = trial.works && tests.draws_the_window(device);
    parent->send(encode(trial));
    std::_Exit(exit_fine);
  } catch (const cl::Error& error) {
    trial.fault = fmt::format("{} failed with {}", error.what(), error_name(error.err()));
  } catch (const std::exception& error) {
    trial.fault = error.what();
  }
  parent->send(encode(trial));
  std::_Exit(exit_no_device);
}

std::string why_no_emulation() {
  return loaded_layer() == nullptr ? why_no_layer() : "";
}

void emulate_sharing(bool emulate) {
  if (LayerControl* layer = loaded_layer())
    layer->set_emulate_sharing(emulate);
}

std::string last_host_mistake() {
  LayerControl* layer = loaded_layer();
  return layer == nullptr || layer->mistakes().empty() ? "" : layer->mistakes().back().message;
}

}  // namespace clsandbox
