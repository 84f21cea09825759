#pragma once

// How the steps' results are shown. Nothing here is needed to use OpenCL.

#include <clsandbox/lesson.hpp>
#include <cmath>

#include "../shared/life/board.hpp"
#include "host.hpp"

namespace lesson {

using namespace clsandbox;

/// What this machine's OpenGL answers when it is asked for a texture of each format.
inline Table texture_formats() {
  const auto answer = [](GLint format, GLenum channels) -> std::string {
    const Texture texture(1, 1, nullptr);
    glGetError();
    glTexImage2D(GL_TEXTURE_2D, 0, format, 1, 1, 0, channels, GL_UNSIGNED_BYTE, nullptr);
    const GLenum error = glGetError();
    return error == GL_NO_ERROR ? "makes it" : fmt::format("refuses it: error 0x{:04X}", error);
  };
  constexpr GLenum luminance = 0x1909;  // GL_LUMINANCE is not even in the core profile's header.
  return {.header = {"format", "your OpenGL", "every OpenCL that shares"},
          .rows = {{"GL_RGBA8", answer(GL_RGBA8, GL_RGBA), "takes it"},
                   {"GL_RGB8", answer(GL_RGB8, GL_RGB), "need not take it"},
                   {"GL_LUMINANCE", answer(luminance, luminance), "need not take it"}},
          .tones = {Tone::good, Tone::plain, Tone::plain}};
}

/// A soup whose four quarters are four families.
inline Picture family_soup(BoardSize size, std::uint64_t seed) {
  Picture pixels{size.width, size.height};
  const BitBoard soup = random_soup(size, seed);
  for (int y = 0; y < size.height; ++y)
    for (int x = 0; x < size.width; ++x)
      for (const bool lit : {true, 2 * x < size.width, 2 * y < size.height, true})
        pixels.rgba.push_back(lit && soup.alive(x, y) ? 255 : 0);
  return pixels;
}

}  // namespace lesson
