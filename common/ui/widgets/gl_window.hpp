#pragma once

#include <memory>
#include <string>

#include "clsandbox/pictures.hpp"

struct SDL_Window;

namespace clsandbox {

struct WindowSize {
  int width = 0, height = 0;
};

/// "1280x720". Throws BadInput.
WindowSize parse_window_size(const std::string& text);

/// SDL's window with its GL 3.3 context and ImGui, and a second context for the lesson's thread.
class GlWindow {
 public:
  /// An empty size means 1280×720, or more on a dense screen. Throws NoDevice.
  GlWindow(const std::string& title, WindowSize size, bool vsync, bool visible = true);
  ~GlWindow();
  GlWindow(const GlWindow&) = delete;
  GlWindow& operator=(const GlWindow&) = delete;

  /// Makes the second context current on the calling thread, or lets go of it.
  bool use_shared_context(bool current);

  /// As OpenGL names them.
  static std::string vendor();
  static std::string renderer();
  bool is_software() const { return software_; }
  bool is_minimised() const;
  WindowSize size() const;
  /// The screen's pixels for each of the window's units.
  float density() const;
  void set_full_screen(bool full);

  void begin_frame();
  /// Renders what ImGui was given. It is on the screen after show_frame().
  void render_frame();
  Picture read_frame() const;
  /// With `finish`, waits until GL has done all its reading, so that shared textures are free.
  void show_frame(bool finish);

 private:
  struct Video;
  using Window = std::unique_ptr<SDL_Window, void (*)(SDL_Window*)>;
  using Context = std::unique_ptr<void, void (*)(void*)>;

  WindowSize pixels() const;

  std::unique_ptr<Video> video_;
  Window window_, hidden_window_;
  Context context_, shared_context_;
  bool software_ = false;
};

}  // namespace clsandbox
