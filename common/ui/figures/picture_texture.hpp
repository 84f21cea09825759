#pragma once

#include <array>
#include <memory>

#include "ui/widgets/painter.hpp"

namespace clsandbox {

/// Shrunk `factor` times by averaging, and laid over a chequerboard where it is transparent.
Picture flattened(const Picture& picture, int factor);

/// Puts an Image's pixels on the screen with a blit, which software GL does at twice the speed of
/// a blended quad.
class PictureTexture {
 public:
  PictureTexture();
  ~PictureTexture();
  PictureTexture(const PictureTexture&) = delete;
  PictureTexture& operator=(const PictureTexture&) = delete;

  /// Draws the image so that its top left corner is at (x, y) and each pixel is `across` by `down`.
  /// This object and the image's texture must live until the frame is rendered.
  void draw(const Image& image, double x, double y, double across, double down, const Rect& clip);

  /// A pixel of the image that was last drawn.
  std::array<std::uint8_t, 4> pixel(int x, int y) const;

 private:
  void upload(const std::shared_ptr<const Picture>& picture, int factor);
  void attach() const;

  unsigned own_texture_ = 0, framebuffer_ = 0, shown_texture_ = 0;
  std::shared_ptr<const Picture> uploaded_;
  int factor_ = 1, width_ = 0, height_ = 0;
  GlBox from_, to_;
  bool smooth_ = false;
};

}  // namespace clsandbox
