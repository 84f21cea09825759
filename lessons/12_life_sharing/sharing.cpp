#include "sharing.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>

#include "calls/layer.hpp"
#include "compute/errors.hpp"
#include "host.hpp"
#include "os/paths.hpp"
#include "os/process.hpp"
#include "os/text.hpp"
#include "stage/live_lesson.hpp"
#include "view/gl_window.hpp"

namespace clsandbox {
namespace {

// The lines that the child prints, each as soon as it knows: the next call may crash.
constexpr std::string_view said_works = "sharing works";
constexpr std::string_view said_behind = "sharing device is behind GL";
constexpr std::string_view said_fault = "sharing fault: ";

void say(std::string_view line) {
  fmt::print("\n{}\n", line);
  std::fflush(stdout);
}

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

struct Trial {
  bool works = false;
  bool behind_gl = false;
  std::string fault;
};

Trial run_trial(Stage& s, const DeviceInfo& device) {
  if (device.max_image_width == 0)
    return {.fault = "it has no images"};
  Process child({.words = {program_path("12_life_sharing").string(), std::string(trial_flag),
                           std::to_string(device.index)},
                 .environment = {{"CLSANDBOX_EMULATE_SHARING", ""}},
                 .output = Stream::pipe,
                 .errors = Stream::discard});
  std::string output;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (!child.output().ended() && std::chrono::steady_clock::now() < deadline) {
    s.working(fmt::format("Trying whether {} can share with OpenGL", device.name));
    output += child.output().read(Milliseconds(500));
  }
  const std::optional<Ending> ending = child.wait(Milliseconds(2000));

  Trial trial{.fault = !ending ? "its driver hung when it was asked to"
                               : "its driver gave up or crashed when it was asked to"};
  for (const std::string_view line : split_lines(output)) {
    trial.works |= line == said_works;
    trial.behind_gl |= line == said_behind;
    if (line.starts_with(said_fault))
      trial.fault = line.substr(said_fault.size());
  }
  return trial;
}

const Trial& trial_of(Stage& s, const DeviceInfo& device) {
  auto& trials = s.keep<std::map<int, Trial>>("sharing trials");
  if (!trials.contains(device.index))
    trials[device.index] = run_trial(s, device);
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

int try_sharing(int device_index) {
  try {
    GlWindow window("sharing trial", {640, 360}, false, false);
    if (!window.use_shared_context(true))
      throw NoDevice("OpenGL gave no second context");
    const cl::Device device = open_device(prepare_machine().devices.at(device_index));
    if (!pixels_come_back(device)) {
      say(fmt::format("{}every call succeeded, but OpenGL got the wrong pixels", said_fault));
      return exit_no_device;
    }
    say(said_works);
    if (device_behind_gl(cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>())()) == device())
      say(said_behind);
    return exit_fine;
  } catch (const cl::Error& error) {
    say(fmt::format("{}{} failed with {}", said_fault, error.what(), error_name(error.err())));
  } catch (const std::exception& error) {
    say(fmt::format("{}{}", said_fault, error.what()));
  }
  return exit_no_device;
}

std::string to_string(Display display) {
  return display == Display::shared ? "shared" : display == Display::copied ? "copied" : "emulated";
}

Sharing::Sharing(Stage& s) : has_gl(s.use_gl()) {
  const cl::Device device = s.device();
  const std::string& asked = s.flags().display;
  LayerControl* layer = loaded_layer();
  if (!has_gl) {
    why_copied = "Without a window there is no OpenGL to share with.";
  } else if (asked == "copied") {
    why_copied = "The lesson was started with `--display copied`.";
  } else if (asked == "emulated" || s.keep<bool>("emulate sharing")) {
    if (layer != nullptr)
      display = Display::emulated;
    else
      why_copied = why_no_layer();
  } else if (const std::optional<int> better = better_device(s)) {
    // The step starts again on that device, so this context is never drawn with.
    LiveLesson(s.backstage()).choose_device(*better);
    s.notify("Moved to the device that draws this window, since it can share with it.");
    context = cl::Context(device);
    return;
  } else if (const Trial& trial = trial_of(s, s.device_info()); trial.works) {
    display = Display::shared;
  } else {
    why_copied = fmt::format("This device cannot share with the window's OpenGL: {}.", trial.fault);
    can_emulate = layer != nullptr;
  }
  if (!shares() && (asked == "shared" || asked == "emulated"))
    throw NoDevice(fmt::format(
        "--display {} is not possible on {}. {} Try {}another --device, or --display auto to copy.",
        asked, s.device_info().name, why_copied,
        can_emulate ? "--display emulated to run the sharing code anyway, " : ""));
  if (layer != nullptr)
    layer->set_emulate_sharing(display == Display::emulated);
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
  LiveLesson(stage_.backstage()).choose_device(stage_.device_info().index);
}

std::shared_ptr<const GlTexture> Screens::begin(int width, int height) {
  // The one that has been free for longest, so that the window's last drawing of it is over.
  auto free = std::find_if(textures_.begin(), textures_.end(),
                           [](const auto& texture) { return texture.use_count() == 1; });
  if (free == textures_.end() || textures_.size() < 4) {
    free = textures_.insert(textures_.begin(), std::make_shared<GlTexture>());
    glGenTextures(1, &(*free)->name);
  }
  std::rotate(free, free + 1, textures_.end());
  GlTexture& screen = *textures_.back();
  if (screen.width != width || screen.height != height) {
    screen = {screen.name, width, height};
    glBindTexture(GL_TEXTURE_2D, screen.name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    // Without alpha, since a kernel may write anything there.
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, width, height, 0, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
  }
  if (draw_framebuffer_ == 0) {
    glGenFramebuffers(1, &draw_framebuffer_);
    glGenFramebuffers(1, &read_framebuffer_);
  }
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_framebuffer_);
  glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, screen.name, 0);
  glViewport(0, 0, width, height);
  return textures_.back();
}

Image Screens::show(const std::string& title, const GlTexture& whole, const Viewport& viewport) {
  const Region& region = viewport.region;
  const int left = std::clamp(static_cast<int>(region.x), 0, whole.width - 1);
  const int top = std::clamp(static_cast<int>(region.y), 0, whole.height - 1);
  const int right = std::clamp<int>(std::ceil(region.x + region.width), left + 1, whole.width);
  const int bottom = std::clamp<int>(std::ceil(region.y + region.height), top + 1, whole.height);
  const int width = std::clamp(viewport.width, 1, right - left);
  const int height = std::clamp(viewport.height, 1, bottom - top);

  Image image{.title = title, .texture = begin(width, height)};
  glBindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer_);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, whole.name, 0);
  glBlitFramebuffer(left, top, right, bottom, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                    width < right - left ? GL_LINEAR : GL_NEAREST);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
  glFinish();
  image.whole_width = whole.width;
  image.whole_height = whole.height;
  image.covers = {static_cast<double>(left), static_cast<double>(top),
                  static_cast<double>(right - left), static_cast<double>(bottom - top)};
  return image;
}

}  // namespace clsandbox
