#include "ui/widgets/gl_window.hpp"

#include <SDL.h>
#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "clsandbox/failure.hpp"
#include "os/environment.hpp"
#include "os/system.hpp"
#include "ui/widgets/imgui_versions.hpp"

namespace clsandbox {
namespace {

constexpr WindowSize smallest{640, 360}, largest{8192, 8192};

[[noreturn]] void fail(const char* what) {
  throw NoDevice(fmt::format(
      "{}: {}. The window needs a display with OpenGL 3.3{}--headless to run without it.", what,
      SDL_GetError(),
      native::is_windows
          ? ". clsandbox doctor finds out why there is none. Add "
          : "; Mesa's software renderer will do. Add --browser to see it in a web browser, or "));
}

// Where the system does not scale windows itself, as under X11, a dense screen gets a larger one.
WindowSize default_size() {
  SDL_Rect screen{};
  if (SDL_GetDisplayUsableBounds(0, &screen) != 0 || screen.w < smallest.width)
    return {1280, 720};
  const double scale =
      std::max(1.0, std::floor(std::min(screen.w / 1600.0, screen.h / 900.0) * 2) / 2);
  return {std::min(static_cast<int>(1280 * scale), screen.w),
          std::min(static_cast<int>(720 * scale), screen.h)};
}

}  // namespace

WindowSize parse_window_size(const std::string& text) {
  WindowSize size;
  const char* end = text.data() + text.size();
  const char* cross = std::from_chars(text.data(), end, size.width).ptr;
  if (cross == end || (*cross != 'x' && *cross != 'X') ||
      std::from_chars(cross + 1, end, size.height).ptr != end || size.width < smallest.width ||
      size.height < smallest.height || size.width > largest.width || size.height > largest.height)
    throw BadInput(
        fmt::format("--window takes a size from {}x{} to {}x{}, such as 1280x720, not \"{}\".",
                    smallest.width, smallest.height, largest.width, largest.height, text));
  return size;
}

struct GlWindow::Video {
  Video() {
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    // On SDL 3, sizes would otherwise count the pixels of a dense screen.
    SDL_SetHint("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
      fail("There is no display");
  }
  ~Video() { SDL_QuitSubSystem(SDL_INIT_VIDEO); }
};

GlWindow::GlWindow(const std::string& title, WindowSize size, bool vsync, bool visible)
    : video_(std::make_unique<Video>()),
      window_(nullptr, SDL_DestroyWindow),
      hidden_window_(nullptr, SDL_DestroyWindow),
      context_(nullptr, SDL_GL_DeleteContext),
      shared_context_(nullptr, SDL_GL_DeleteContext) {
  // With no display SDL falls back on a window that nobody can see.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if ((driver == "offscreen" || driver == "dummy") && !environment("SDL_VIDEODRIVER")) {
    SDL_SetError("neither DISPLAY nor WAYLAND_DISPLAY names one that answers");
    fail("There is no display");
  }
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
  if (size.width == 0)
    size = default_size();
  window_.reset(SDL_CreateWindow(
      title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
      SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
          (visible ? SDL_WINDOW_SHOWN : SDL_WINDOW_HIDDEN)));
  if (!window_)
    fail("The window could not be opened");
  SDL_SetWindowMinimumSize(window_.get(), smallest.width, smallest.height);
  context_.reset(SDL_GL_CreateContext(window_.get()));
  if (!context_ || gladLoadGL([](const char* name) {
                     return reinterpret_cast<GLADapiproc>(SDL_GL_GetProcAddress(name));
                   }) == 0)
    fail("OpenGL could not be started");
  // Windows's own OpenGL 1.1 is given to whoever asks, whatever for.
  if (GLAD_GL_VERSION_3_3 == 0) {
    SDL_SetError("it is %s", glGetString(GL_VERSION));
    fail("OpenGL is too old");
  }

  // Only the main thread may make windows, so the lesson's context is made before it is asked for.
  hidden_window_.reset(SDL_CreateWindow("", 0, 0, 16, 16, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN));
  SDL_GL_SetAttribute(SDL_GL_SHARE_WITH_CURRENT_CONTEXT, 1);
  if (hidden_window_)
    shared_context_.reset(SDL_GL_CreateContext(hidden_window_.get()));
  SDL_GL_MakeCurrent(window_.get(), context_.get());

  for (const char* name : {"llvmpipe", "softpipe", "SwiftShader", "Software"})
    software_ |= renderer().find(name) != std::string::npos;
  SDL_GL_SetSwapInterval(vsync && !software_ ? 1 : 0);
  imgui::start(window_.get(), context_.get());
}

GlWindow::~GlWindow() {
  imgui::stop();
}

bool GlWindow::use_shared_context(bool current) {
  return shared_context_ &&
         SDL_GL_MakeCurrent(hidden_window_.get(), current ? shared_context_.get() : nullptr) == 0;
}

std::string GlWindow::vendor() {
  return reinterpret_cast<const char*>(glGetString(GL_VENDOR));
}

std::string GlWindow::renderer() {
  return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

bool GlWindow::is_minimised() const {
  return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_MINIMIZED) != 0;
}

WindowSize GlWindow::size() const {
  WindowSize size;
  SDL_GetWindowSize(window_.get(), &size.width, &size.height);
  return size;
}

WindowSize GlWindow::pixels() const {
  WindowSize size;
  SDL_GL_GetDrawableSize(window_.get(), &size.width, &size.height);
  return size;
}

float GlWindow::density() const {
  return std::round(8.0F * pixels().width / std::max(size().width, 1)) / 8;
}

void GlWindow::set_full_screen(bool full) {
  SDL_SetWindowFullscreen(window_.get(), full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  (full ? SDL_DisableScreenSaver : SDL_EnableScreenSaver)();
}

void GlWindow::begin_frame() {
  imgui::begin_frame();
}

void GlWindow::render_frame() {
  glViewport(0, 0, pixels().width, pixels().height);
  glClearColor(1, 1, 1, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  imgui::end_frame();
}

Picture GlWindow::read_frame() const {
  const auto [width, height] = pixels();
  const std::ptrdiff_t pitch = std::ptrdiff_t{4} * width;
  Picture picture{width, height, std::vector<std::uint8_t>(pitch * height)};
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, picture.rgba.data());
  std::uint8_t* bytes = picture.rgba.data();
  for (int y = 0; y < height / 2; ++y)
    std::swap_ranges(bytes + y * pitch, bytes + (y + 1) * pitch, bytes + (height - 1 - y) * pitch);
  for (std::ptrdiff_t i = 3; i < pitch * height; i += 4)
    bytes[i] = 255;
  return picture;
}

void GlWindow::show_frame(bool finish) {
  SDL_GL_SwapWindow(window_.get());
  if (finish)
    glFinish();
}

}  // namespace clsandbox
