#include <fmt/core.h>

#include "pattern.hpp"

namespace clsandbox {
namespace {

/// Collects the tokens of RLE into lines of at most 70 characters.
class RleLines {
 public:
  explicit RleLines(std::string header) : text_(std::move(header)), line_start_(text_.size()) {}

  void add(int count, char token) {
    if (count == 0)
      return;
    const std::string digits = count == 1 ? "" : std::to_string(count);
    if (text_.size() - line_start_ + digits.size() >= 70) {
      text_ += '\n';
      line_start_ = text_.size();
    }
    text_ += digits;
    text_ += token;
  }

  std::string finish() && {
    add(1, '!');
    text_ += '\n';
    return std::move(text_);
  }

 private:
  std::string text_;
  std::size_t line_start_;
};

}  // namespace

std::string write_rle(const BitBoard& board, LifeRule rule, std::uint64_t generation) {
  const int width = board.width();
  const int height = board.height();
  RleLines lines(fmt::format("#CXRLE Pos={},{} Gen={}\nx = {}, y = {}, rule = {}:T{},{}\n",
                             -(width / 2), -(height / 2), generation, width, height,
                             rule_text(rule), width, height));
  int last_row = 0;
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width;) {
      const int dead_start = x;
      while (x < width && !board.alive(x, y))
        ++x;
      const int live_start = x;
      while (x < width && board.alive(x, y))
        ++x;
      if (x == live_start)
        break;
      lines.add(y - last_row, '$');
      lines.add(live_start - dead_start, 'b');
      lines.add(x - live_start, 'o');
      last_row = y;
    }
  return std::move(lines).finish();
}

}  // namespace clsandbox
