#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clsandbox {

struct TextSpan {
  std::string text;
  bool bold = false, italic = false, code = false;
};
using RichText = std::vector<TextSpan>;

/// Markdown as a flat list: nesting is kept as numbers on each block.
struct TextBlock {
  enum class Kind { paragraph, heading, listing, table, rule };
  Kind kind = Kind::paragraph;
  RichText text;
  std::vector<std::vector<RichText>> rows;  ///< A table's, with the header first.
  std::string language;                     ///< A listing's.
  int depth = 0;                            ///< How many lists hold it.
  std::string marker;                       ///< "•" or "2." if it begins an item.
  int quote = 0;                            ///< Blocks of one quotation share a number above 0.
};

/// HTML comments are dropped, and any other HTML stays text.
std::vector<TextBlock> parse_markdown(std::string_view markdown);

}  // namespace clsandbox
