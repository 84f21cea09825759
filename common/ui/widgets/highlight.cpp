#include "ui/widgets/highlight.hpp"

#include <algorithm>
#include <string>
#include "source/tokens.hpp"
#include "source/type_names.hpp"

namespace clsandbox {
namespace {

constexpr std::string_view keywords =
    " auto break case catch class const constant constexpr continue default do else enum false for"
    " global goto if inline kernel local namespace nullptr private read_only read_write restrict"
    " return shared__ sizeof static struct switch template throw true try typedef union using"
    " volatile while write_only global__ device__ attribute__ ";
constexpr std::string_view other_types = " bool signed unsigned void ";

bool lists(std::string_view list, std::string_view word) {
  return list.find(std::string(" ").append(word).append(" ")) != std::string_view::npos;
}

Syntax kind_of_word(std::string_view word, bool called) {
  if (lists(keywords, word.starts_with("__") ? word.substr(2) : word))
    return Syntax::keyword;
  if (number_type(word) || lists(other_types, word) || word.starts_with("cl_") ||
      word.ends_with("_t"))
    return Syntax::type;
  if (word.starts_with("CL_") || word.starts_with("CLK_") || word.starts_with("GL_"))
    return Syntax::number;
  return called ? Syntax::call : Syntax::plain;
}

}  // namespace

std::vector<Syntax> highlight(std::string_view source) {
  constexpr Syntax by_kind[] = {Syntax::plain, Syntax::number, Syntax::text, Syntax::comment,
                                Syntax::plain};
  std::vector<Syntax> result(source.size(), Syntax::plain);
  for (const Token& token : tokens_of(source)) {
    const std::size_t at = token.text.data() - source.data();
    Syntax syntax = by_kind[static_cast<int>(token.kind)];
    if (token.text == "#" ||
        (token.kind == Token::Kind::word && source.substr(0, at).ends_with('#')))
      syntax = Syntax::directive;
    else if (token.kind == Token::Kind::word)
      syntax = kind_of_word(token.text, source.substr(at + token.text.size()).starts_with('('));
    std::fill_n(&result[at], token.text.size(), syntax);
  }
  return result;
}

}  // namespace clsandbox
