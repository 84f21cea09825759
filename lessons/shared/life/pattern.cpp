#include "pattern.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include <clsandbox/failure.hpp>
#include <clsandbox/text.hpp>

namespace clsandbox {
namespace {

constexpr auto none = std::string_view::npos;

/// Counts and coordinates stay below this, so that no sum of them can overflow.
constexpr std::int64_t largest_number = 4'000'000'000;

struct Point {
  std::int64_t x = 0;
  std::int64_t y = 0;
};

/// Takes the next word, which blanks or a comma end, off the front of `text`.
std::string_view take_word(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t,"), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(" \t,"));
  text.remove_prefix(word.size());
  return word;
}

std::int64_t number(std::string_view word, std::int64_t limit = largest_number) {
  const std::string_view digits = word.substr(word.starts_with('+') ? 1 : 0);
  const char* end = digits.data() + digits.size();
  std::int64_t value = 0;
  const std::from_chars_result result = std::from_chars(digits.data(), end, value);
  if (result.ec == std::errc::invalid_argument || result.ptr != end)
    throw BadInput(fmt::format("A whole number is needed, but this has {}.", excerpt(word)));
  if (result.ec != std::errc() || value > limit || value < -limit)
    throw BadInput(fmt::format("The number {} is past the limit of {}.", excerpt(word), limit));
  return value;
}

Point point(std::string_view text) {
  const Point result{number(take_word(text)), number(take_word(text))};
  if (!trimmed(text).empty())
    throw BadInput(fmt::format("Two numbers are needed, but {} follows.", excerpt(trimmed(text))));
  return result;
}

bool is_rle_header(std::string_view line) {
  return (line.starts_with('x') || line.starts_with('X')) &&
         trimmed(line.substr(1)).starts_with('=');
}

enum class Format { rle, plaintext, life_1_0x };

std::string_view take_line(std::string_view& text) {
  const std::size_t end =
      std::find_if(text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; }) -
      text.begin();
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
  return line;
}

bool is_coordinates(std::string_view line) {
  return line.find_first_not_of("+-0123456789 \t,") == none && !take_word(line).empty() &&
         !take_word(line).empty();
}

/// Without "#Life", lines such as "#P 0 0" may open any format. The first other line tells which.
Format format_after_remarks(std::string_view line, std::string_view rest) {
  bool has_orders = false;
  for (; !rest.empty() && (line.empty() || line.starts_with('#')); line = trimmed(take_line(rest)))
    has_orders = has_orders || line.starts_with("#P") || line.starts_with("#R");
  if (is_coordinates(line))
    return Format::life_1_0x;
  if (line.empty() || line.find_first_not_of(".*O") != none)
    return Format::rle;
  return has_orders ? Format::life_1_0x : Format::plaintext;
}

Format format_of(std::string_view first_line, std::string_view rest) {
  const std::string start = lower_case(first_line.substr(0, 16));
  const auto refuse = [](std::string_view kind, std::string_view advice) {
    return BadInput(fmt::format("This is {}, which cannot be read here. {}", kind, advice));
  };
  if (start.starts_with("[m2]"))
    throw refuse("a macrocell file", "Open it in Golly and save it as RLE.");
  if (start.starts_with("#mcell"))
    throw refuse("an MCell file", "Open it in Golly and save it as RLE.");
  if (start.starts_with("\x1F\x8B") || start.starts_with("pk\x03\x04"))
    throw refuse("a compressed file", "Unpack it first.");
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF"))
    throw refuse("UTF-16 text", "Save it as UTF-8 or ASCII.");
  if (start.starts_with("#life 1.0") || is_coordinates(first_line))
    return Format::life_1_0x;
  if (start.starts_with('#'))
    return format_after_remarks(first_line, rest);
  if (is_rle_header(first_line))
    return Format::rle;
  if (start.starts_with('!') || first_line.find_first_not_of(".Oo*Xx \t") == none)
    return Format::plaintext;
  if (first_line.substr(0, first_line.find('!')).find_first_not_of("0123456789bo$ \t") == none)
    return Format::rle;
  if (const std::string pasted = pasted_advice(first_line); !pasted.empty())
    throw BadInput("In the first line, " + pasted);
  throw BadInput(
      fmt::format("This is not a Life pattern: {} does not start RLE, plaintext, Life 1.05 or "
                  "Life 1.06.",
                  excerpt(first_line)));
}

/// One pass over a pattern's text. The first pass only measures, so that a file past the limits
/// costs no memory; the second is given a board to draw on.
class Reader {
 public:
  explicit Reader(std::string_view text, BitBoard* board = nullptr, Point corner = {})
      : board_(board), corner_(corner) {
    std::optional<Format> format;
    for (std::size_t line_number = 1; !text.empty() && !finished_; ++line_number) {
      const std::string_view line = take_line(text);
      if (!format && trimmed(line).empty())
        continue;
      if (!format)
        format = format_of(trimmed(line), text);
      try {
        if (format == Format::rle)
          read_rle(trimmed(line));
        else if (format == Format::plaintext)
          read_plaintext(line);
        else
          read_life_1_0x(trimmed(line));
      } catch (const BadInput& error) {
        const std::string pasted = pasted_advice(line);
        throw BadInput(
            fmt::format("Line {}: {}", line_number, pasted.empty() ? error.what() : pasted));
      }
    }
    if (!format)
      throw BadInput("There is no pattern in it: it is empty.");
    // Golly takes a missing "!" in its stride, so only a sure sign of a lost end is refused.
    if (format == Format::rle && !finished_ && (count_ != 0 || !has_body_))
      throw BadInput("The RLE is cut short: it ends before its cells and its closing \"!\".");
  }

  LifeRule rule;
  std::optional<BoardSize> torus;
  std::optional<Point> position;  ///< Of the text's first cell; (0, 0) is the middle of a torus.
  std::uint64_t generation = 0;
  Point first, last{-1, -1};  ///< The corners of the live cells.

  BoardSize extent() const {
    return {static_cast<int>(last.x - first.x + 1), static_cast<int>(last.y - first.y + 1)};
  }

 private:
  void add_live_cells(std::int64_t count) {
    const Point end{at_.x + count - 1, at_.y};
    const bool only = last.y < first.y;
    first = only ? at_ : Point{std::min(first.x, at_.x), std::min(first.y, at_.y)};
    last = only ? end : Point{std::max(last.x, end.x), std::max(last.y, end.y)};
    if (last.x - first.x >= largest_board_side || last.y - first.y >= largest_board_side)
      throw BadInput(fmt::format(
          "The pattern is too large: it spans at least {}x{} cells, and the largest board is "
          "{}x{}.",
          last.x - first.x + 1, last.y - first.y + 1, largest_board_side, largest_board_side));
    if (board_ != nullptr)
      for (std::int64_t x = at_.x; x <= end.x; ++x)
        board_->set(static_cast<int>(x - corner_.x), static_cast<int>(at_.y - corner_.y));
    at_.x += count;
  }

  void read_rule(std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::string_view name = trimmed(text.substr(0, colon));
    history_ = lower_case(name) == "lifehistory";
    rule = history_ || name.empty() ? LifeRule{} : parse_rule(name);
    if (colon != none && colon + 1 < text.size())
      read_grid(trimmed(text.substr(colon + 1)));
  }

  void read_grid(std::string_view grid) {
    const auto refuse = [&](std::string_view kind) {
      return BadInput(
          fmt::format("The bounded grid {} is {}. The only grid that can run here is a plain "
                      "torus, such as :T100,80.",
                      excerpt(grid), kind));
    };
    const std::string letter = lower_case(grid.substr(0, 1));
    if (letter != "t")
      throw refuse(letter == "p"   ? "a finite plane"
                   : letter == "k" ? "a Klein bottle"
                   : letter == "c" ? "a cross-surface"
                   : letter == "s" ? "a sphere"
                                   : "of an unknown kind");
    if (grid.find_first_of("+-*") != none)
      throw refuse("a torus with shifted or twisted edges");
    std::string_view sides = grid.substr(1);
    const std::int64_t width = number(take_word(sides));
    const std::int64_t height = sides.empty() ? width : number(take_word(sides));
    if (width == 0 && height == 0)  // Golly's spelling of no bounds at all.
      return;
    if (width == 0 || height == 0)
      throw refuse("an infinite tube");
    torus = parse_board_size(fmt::format("{}x{}", width, height));
  }

  void read_rle(std::string_view line) {
    if (line.starts_with("#CXRLE")) {
      for (std::string_view rest = line; !rest.empty();) {
        const std::string_view word = take_word(rest);
        if (word.starts_with("Pos="))
          position = Point{number(word.substr(4)), number(take_word(rest))};
        else if (word.starts_with("Gen="))
          generation = static_cast<std::uint64_t>(std::max<std::int64_t>(
              0, number(word.substr(4), std::numeric_limits<std::int64_t>::max())));
      }
    } else if (line.starts_with("#r ") || line.starts_with("#r\t")) {
      read_rule(trimmed(line.substr(2)));
    } else if (is_rle_header(line)) {
      // The stated size is only a hint, and files do have cells outside it.
      const std::size_t key = lower_case(line).find("rule");
      if (key != none) {
        std::string_view value = trimmed(line.substr(key + 4));
        value = trimmed(value.substr(value.starts_with('=') ? 1 : 0));
        read_rule(value.substr(0, value.find_last_not_of(',') + 1));
      }
    } else if (!line.empty() && !line.starts_with('#')) {
      has_body_ = true;
      read_rle_cells(line);
    }
  }

  void read_rle_cells(std::string_view line) {
    for (std::size_t i = 0; i < line.size() && !finished_; ++i) {
      const char token = line[i];
      if (token >= '0' && token <= '9') {
        count_ = count_ * 10 + (token - '0');
        if (count_ > largest_number)
          throw BadInput(fmt::format(
              "The pattern is too large: a run is longer than {} cells, and the largest board is "
              "{}x{}.",
              largest_number, largest_board_side, largest_board_side));
        continue;
      }
      if (token == ' ' || token == '\t') {
        // Golly drops such a count and other programs keep it.
        if (count_ != 0)
          throw BadInput(fmt::format(
              "A blank parts the count {} from its cell, which can be read in two ways. Remove it.",
              count_));
        continue;
      }
      const std::int64_t count = std::max<std::int64_t>(count_, 1);
      count_ = 0;
      if (token == '!')
        finished_ = true;
      else if (token == '$')
        at_ = {0, at_.y + count};
      else if (is_alive(line.substr(i)))
        add_live_cells(count);
      else
        at_.x += count;
    }
  }

  /// Whether the cell at the start of some RLE is alive.
  bool is_alive(std::string_view rle) const {
    const auto is_state = [](char c) { return c >= 'A' && c <= 'X'; };
    const char token = rle[0];
    if (token == 'b' || token == '.')
      return false;
    if (token == 'o' || token == 'A')
      return true;
    // Before a capital, p to y start a state above 24. Alone, they are old marks for live cells.
    const bool prefix = token >= 'p' && token <= 'y';
    if (prefix && (rle.size() == 1 || !is_state(rle[1])))
      return true;
    if (history_ && token >= 'B' && token <= 'E')
      return token == 'C' || token == 'E';
    if (history_ && token == 'F')
      throw BadInput(
          "This LifeHistory pattern has boundary cells (state 6, \"F\"), which kill their "
          "neighbours. Those cannot run here.");
    if (prefix || is_state(token))
      throw BadInput(
          fmt::format("{} starts with a cell state that the rule does not have. RLE has b for a "
                      "dead cell and o for a live one, in lower case.",
                      excerpt(rle)));
    throw BadInput(fmt::format(
        "{} is not RLE, which has only counts, b for dead, o for alive, $ and a closing !.",
        excerpt(rle)));
  }

  void read_row(std::string_view row) {
    const Point start = at_;
    for (std::size_t i = 0; i < row.size(); ++i)
      if (row[i] == '.' || row[i] == ' ' || row[i] == '\t')
        ++at_.x;
      else if (std::string_view("Oo*Xx").find(row[i]) != none)
        add_live_cells(1);
      else
        throw BadInput(
            fmt::format("{} is not a row of cells, which has . for dead and O or * for alive.",
                        excerpt(row.substr(i))));
    at_ = {start.x, start.y + 1};
  }

  void read_plaintext(std::string_view line) {
    if (trimmed(line).find_first_of("!#") != 0)
      read_row(line);
  }

  /// Life 1.05 has blocks of rows and 1.06 has coordinates. As in Golly, a file may mix them.
  void read_life_1_0x(std::string_view line) {
    const std::string_view rest = trimmed(line.substr(std::min<std::size_t>(2, line.size())));
    if (line.starts_with("#P")) {
      at_ = rest.empty() ? Point{} : point(rest);
    } else if (line == "#N") {
      rule = {};
    } else if (line.starts_with("#R")) {
      read_rule(rest);
    } else if (line.find_first_of("+-0123456789") == 0) {
      at_ = point(line);
      add_live_cells(1);
    } else if (!line.empty() && !line.starts_with('#')) {
      read_row(line);
    }
  }

  BitBoard* board_;
  Point corner_;
  Point at_;
  std::int64_t count_ = 0;  ///< A count may be parted from its token by the end of a line.
  bool history_ = false;
  bool has_body_ = false;
  bool finished_ = false;
};

}  // namespace

LifePattern parse_pattern(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF"))
    text.remove_prefix(3);
  // Old editors end a file with NUL or Ctrl+Z.
  text = text.substr(0, text.find_last_not_of(std::string_view("\0\x1A", 2)) + 1);

  const Reader survey(text);
  const BoardSize extent = survey.extent();
  const BoardSize size = survey.torus.value_or(extent);
  Point corner{survey.first.x - (size.width - extent.width) / 2,
               survey.first.y - (size.height - extent.height) / 2};
  if (survey.torus && survey.position)
    corner = {-(size.width / 2) - survey.position->x, -(size.height / 2) - survey.position->y};
  if (extent.cells() > 0 && (survey.first.x < corner.x || survey.last.x >= corner.x + size.width ||
                             survey.first.y < corner.y || survey.last.y >= corner.y + size.height ||
                             extent.width > size.width || extent.height > size.height))
    throw BadInput(fmt::format("The pattern, of {}x{} cells, reaches outside its torus of {}x{}.",
                               extent.width, extent.height, size.width, size.height));

  LifePattern pattern{BitBoard(size), survey.torus.has_value(), survey.rule, survey.generation};
  const Reader drawing(text, &pattern.cells, corner);
  return pattern;
}

LifePattern read_pattern(const fs::path& file) {
  const std::string text = read_file(file, largest_pattern_file);
  try {
    return parse_pattern(text);
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("Cannot use {}. {}", file.string(), error.what()));
  }
}

BitBoard place_pattern(const LifePattern& pattern, BoardSize size) {
  if (pattern.torus && pattern.cells.size() != size)
    throw BadInput(fmt::format(
        "The pattern lives on a torus of {}x{}, and would run differently on one of {}x{}. Leave "
        "the size out, or take the :T part out of the file's rule.",
        pattern.cells.width(), pattern.cells.height(), size.width, size.height));
  return centred(pattern.cells, size);
}

}  // namespace clsandbox
