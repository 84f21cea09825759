#include "screens.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <cmath>

namespace clsandbox {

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
