#include "ui/figures/picture_texture.hpp"

#include <glad/gl.h>
#include <algorithm>

namespace clsandbox {
namespace {

bool is_opaque(const Picture& picture) {
  unsigned all = 255;
  for (std::size_t i = 3; i < picture.rgba.size(); i += 4)
    all &= picture.rgba[i];
  return all == 255;
}

}  // namespace

Picture flattened(const Picture& picture, int factor) {
  Picture result{(picture.width + factor - 1) / factor, (picture.height + factor - 1) / factor, {}};
  result.rgba.resize(std::size_t{4} * result.width * result.height);
  const int square = std::max(std::max(result.width, result.height) / 48, 1);
  std::uint8_t* out = result.rgba.data();
  for (int y = 0; y < result.height; ++y)
    for (int x = 0; x < result.width; ++x, out += 4) {
      const unsigned behind = (x / square + y / square) % 2 == 0 ? 240 : 200;
      const int right = std::min((x + 1) * factor, picture.width);
      const int bottom = std::min((y + 1) * factor, picture.height);
      std::array<std::uint64_t, 3> sums{};
      for (int row = y * factor; row < bottom; ++row)
        for (int column = x * factor; column < right; ++column) {
          const std::uint8_t* in =
              &picture.rgba[(static_cast<std::size_t>(row) * picture.width + column) * 4];
          for (std::size_t c = 0; c < 3; ++c)
            sums[c] += in[c] * in[3] + behind * (255U - in[3]);
        }
      const std::uint64_t whole = std::uint64_t{255} * (right - x * factor) * (bottom - y * factor);
      for (std::size_t c = 0; c < 3; ++c)
        out[c] = static_cast<std::uint8_t>(sums[c] / whole);
      out[3] = 255;
    }
  return result;
}

PictureTexture::PictureTexture() {
  glGenTextures(1, &own_texture_);
  glGenFramebuffers(1, &framebuffer_);
}

PictureTexture::~PictureTexture() {
  glDeleteFramebuffers(1, &framebuffer_);
  glDeleteTextures(1, &own_texture_);
}

void PictureTexture::upload(const std::shared_ptr<const Picture>& picture, int factor) {
  if (picture == uploaded_ && factor == factor_)
    return;
  uploaded_ = picture;
  factor_ = factor;
  const bool as_it_is = factor == 1 && is_opaque(*picture);
  const Picture changed = as_it_is ? Picture{} : flattened(*picture, factor);
  const Picture& pixels = as_it_is ? *picture : changed;
  glBindTexture(GL_TEXTURE_2D, own_texture_);
  if (pixels.width != width_ || pixels.height != height_) {
    width_ = pixels.width;
    height_ = pixels.height;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width_, height_, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  }
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE,
                  pixels.rgba.data());
}

// Attaching anew is also what makes another context's changes to a texture visible in this one.
void PictureTexture::attach() const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, shown_texture_,
                         0);
}

void PictureTexture::draw(const Image& image, double x, double y, double across, double down,
                          const Rect& clip) {
  const double density = ImGui::GetIO().DisplayFramebufferScale.x;
  int width = 0, height = 0;
  if (image.texture) {
    uploaded_.reset();
    shown_texture_ = image.texture->name;
    width = image.texture->width;
    height = image.texture->height;
  } else {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    int factor = 1;
    while (2 * factor * std::max(across, down) * density <= 1 ||
           std::max(image.picture->width, image.picture->height) > largest * factor)
      factor *= 2;
    upload(image.picture, factor);
    shown_texture_ = own_texture_;
    width = width_;
    height = height_;
    across *= static_cast<double>(image.picture->width) / width;
    down *= static_cast<double>(image.picture->height) / height;
  }

  const auto within = [](double at, int size) {
    return static_cast<int>(std::clamp<double>(at, 0, size));
  };
  from_ = {within((clip.x - x) / across, width), within((clip.y - y) / down, height),
           within((clip.right() - x) / across + 1, width),
           within((clip.bottom() - y) / down + 1, height)};
  if (from_.x0 >= from_.x1 || from_.y0 >= from_.y1)
    return;
  const auto on_screen = [](double at) { return static_cast<float>(std::clamp(at, -8e3, 8e3)); };
  const float left = on_screen(x + from_.x0 * across), top = on_screen(y + from_.y0 * down);
  to_ = gl_box(
      {left, top, on_screen(x + from_.x1 * across) - left, on_screen(y + from_.y1 * down) - top});
  // Filtering is slow on software GL, and would blur the cells of a board.
  smooth_ = across * density < (image.whole_width > 0 ? 0.99 : 1.99) &&
            std::abs(across * density - 1) > 0.01;

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(clip.min(), clip.max(), true);
  list.AddCallback(
      [](const ImDrawList*, const ImDrawCmd* command) {
        const auto& self = *static_cast<const PictureTexture*>(command->UserCallbackData);
        scissor_to(*command);
        self.attach();
        glBlitFramebuffer(self.from_.x0, self.from_.y0, self.from_.x1, self.from_.y1, self.to_.x0,
                          self.to_.y1, self.to_.x1, self.to_.y0, GL_COLOR_BUFFER_BIT,
                          self.smooth_ ? GL_LINEAR : GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
      },
      this);
  list.PopClipRect();
}

std::array<std::uint8_t, 4> PictureTexture::pixel(int x, int y) const {
  std::array<std::uint8_t, 4> result{};
  if (uploaded_) {
    std::copy_n(&uploaded_->rgba.at((static_cast<std::size_t>(y) * uploaded_->width + x) * 4), 4,
                result.begin());
  } else {
    attach();
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, result.data());
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  }
  return result;
}

}  // namespace clsandbox
