#pragma once

#include <clsandbox/controls.hpp>

namespace clsandbox {

/// Textures for the window to show, since it must never read one that OpenCL may be writing.
/// Get it from Stage::keep(): the window may hold one after the step has ended.
class Screens {
 public:
  /// A texture that the window is not using, bound as the target of drawing.
  std::shared_ptr<const GlTexture> begin(int width, int height);
  /// The part of a texture that is in view. It is copied on the GPU, at most at the view's size.
  Image show(const std::string& title, const GlTexture& whole, const Viewport& viewport);

 private:
  std::vector<std::shared_ptr<GlTexture>> textures_;
  unsigned read_framebuffer_ = 0, draw_framebuffer_ = 0;
};

}  // namespace clsandbox
