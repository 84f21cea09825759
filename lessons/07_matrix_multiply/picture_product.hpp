#pragma once

// Matrices that can be looked at: a is a picture, and b does something to its columns.

#include <algorithm>
#include <cmath>
#include <memory>

#include <clsandbox/lesson.hpp>
#include "host.hpp"

namespace clsandbox {

struct Matrix {
  std::size_t rows = 0, columns = 0;
  std::vector<float> values = std::vector<float>(rows * columns);

  float& at(std::size_t row, std::size_t column) { return values[row * columns + column]; }
  float at(std::size_t row, std::size_t column) const { return values[row * columns + column]; }
};

inline Matrix picture_matrix(std::size_t rows, std::size_t columns) {
  const Picture picture = load_picture(media_file("spheres.png"));
  Matrix grey{rows, columns};
  for (std::size_t row = 0; row < rows; ++row)
    for (std::size_t column = 0; column < columns; ++column) {
      const std::size_t pixel =
          row * picture.height / rows * picture.width + column * picture.width / columns;
      grey.at(row, column) = static_cast<float>(picture.rgba[4 * pixel + 1]) / 255;
    }
  return grey;
}

inline std::vector<std::string> effect_names() {
  return {"mirror", "blur", "two copies", "same"};
}

/// Column j of this matrix says how much of each column of a goes into column j of c.
inline Matrix effect_matrix(const std::string& effect, std::size_t k, std::size_t n) {
  Matrix b{k, n};
  const std::size_t spread = effect == "blur" ? k / 8 : 1;
  for (std::size_t column = 0; column < n; ++column) {
    std::size_t source = column * k / n;
    if (effect == "mirror")
      source = k - 1 - source;
    else if (effect == "two copies")
      source = 2 * source % k;
    for (std::size_t i = 0; i < spread; ++i)
      b.at((source + k + i - spread / 2) % k, column) = 1 / static_cast<float>(spread);
  }
  return b;
}

inline Matrix host_product(const Matrix& a, const Matrix& b) {
  Matrix c{a.rows, b.columns};
  for (std::size_t i = 0; i < b.rows; ++i)
    for (std::size_t column = 0; column < b.columns; ++column)
      if (const float weight = b.at(i, column); weight != 0)
        for (std::size_t row = 0; row < a.rows; ++row)
          c.at(row, column) += a.at(row, i) * weight;
  return c;
}

inline bool differs(float got, float expected) {
  return !(std::abs(got - expected) < 1e-3F);
}

/// In grey, with the elements that differ from `expected` in orange.
inline Image draw_matrix(const std::string& title, const Matrix& matrix, const Matrix& expected) {
  const float brightest = *std::max_element(expected.values.begin(), expected.values.end());
  auto picture = std::make_shared<Picture>(
      Picture{static_cast<int>(matrix.columns), static_cast<int>(matrix.rows)});
  picture->rgba.reserve(4 * matrix.values.size());
  for (std::size_t i = 0; i < matrix.values.size(); ++i) {
    const float value = matrix.values[i];
    const auto grey =
        static_cast<std::uint8_t>(value > 0 ? 255 * std::min(value / brightest, 1.0F) : 0);
    const auto tinted = [&](int base) { return static_cast<std::uint8_t>(base + grey / 3); };
    if (differs(value, expected.values[i]))
      picture->rgba.insert(picture->rgba.end(), {tinted(170), tinted(70), tinted(0), 255});
    else
      picture->rgba.insert(picture->rgba.end(), {grey, grey, grey, 255});
  }
  return {.title = title, .picture = picture, .probe = [matrix, expected](double x, double y) {
            const std::size_t row = std::min(static_cast<std::size_t>(y), matrix.rows - 1);
            const std::size_t column = std::min(static_cast<std::size_t>(x), matrix.columns - 1);
            const float got = matrix.at(row, column), wanted = expected.at(row, column);
            return differs(got, wanted) ? fmt::format("{:.3f}, expected {:.3f}", got, wanted)
                                        : fmt::format("{:.3f}", got);
          }};
}

inline Image draw_matrix(const std::string& title, const Matrix& matrix) {
  return draw_matrix(title, matrix, matrix);
}

inline void report_wrong(Stage& s, const Matrix& got, const Matrix& expected) {
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < got.values.size(); ++i)
    wrong += differs(got.values[i], expected.values[i]) ? 1 : 0;
  s.report("wrong", wrong);
}

/// A product on the device, and what it should come to.
class PictureProduct {
 public:
  PictureProduct(const cl::CommandQueue& queue, const Shape& shape, const std::string& effect)
      : queue_(queue),
        a_(picture_matrix(shape.m, shape.k)),
        b_(effect_matrix(effect, shape.k, shape.n)),
        matrices_(upload_matrices(queue, shape, a_.values, b_.values)) {
    const UnlistedCalls marks_what_is_not_written;
    queue.enqueueFillBuffer(matrices_.c, NAN, 0, sizeof(float) * shape.m * shape.n);
  }

  const Matrices& matrices() const { return matrices_; }

  /// Three in a row, or with c large below the other two.
  void show(Stage& s, bool large_result) const {
    const Matrix c{a_.rows, b_.columns, download_product(queue_, matrices_)};
    const Matrix expected = host_product(a_, b_);
    s.show(draw_matrix("a", a_));
    s.beside(draw_matrix("b", b_));
    s.show(draw_matrix("c = a b", c, expected), {.beside = !large_result, .height = 1.6});
    report_wrong(s, c, expected);
  }

 private:
  cl::CommandQueue queue_;
  Matrix a_, b_;
  Matrices matrices_;
};

}  // namespace clsandbox
