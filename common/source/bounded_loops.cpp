#include "source/bounded_loops.hpp"

#include <fmt/core.h>

#include <map>

#include "source/tokens.hpp"

namespace clsandbox {
namespace {

class Bounding {
 public:
  Bounding(std::string_view source, const std::set<std::string>& kernels)
      : source_(source), kernels_(kernels), tokens_(tokens_of(source)) {
    std::erase_if(tokens_, [](const Token& token) { return token.kind == Token::Kind::comment; });
  }

  std::optional<std::string> result() {
    for (std::size_t at = 0; at < tokens_.size(); ++at)
      if (text(at) == "for" || text(at) == "while" || text(at) == "goto")
        bound_loop(at);
    if (loops_ == 0)
      return std::nullopt;
    pass_counts();
    std::string bounded;
    const char* done = source_.data();
    for (const auto& [place, addition] : additions_) {
      bounded.append(done, place).append(addition);
      done = place;
    }
    return bounded.append(done, source_.data() + source_.size());
  }

 private:
  std::string_view text(std::size_t at) const {
    return at < tokens_.size() ? tokens_[at].text : "";
  }
  void before(std::size_t at, const std::string& words) { additions_[text(at).data()] += words; }
  void after(std::size_t at, const std::string& words) {
    additions_[text(at).data() + text(at).size()].insert(0, words);
  }

  /// The first `mark` after `from` that is in no inner brackets, or else the end.
  std::size_t next(std::size_t from, std::string_view mark) const {
    for (int depth = 0; ++from < tokens_.size() && depth >= 0;) {
      if (depth == 0 && text(from) == mark)
        return from;
      depth += text(from) == "(" ? 1 : text(from) == ")" ? -1 : 0;
    }
    return tokens_.size();
  }

  void bound_loop(std::size_t at) {
    const std::string in_a_row = fmt::format("clsandbox_turns[{}]", 2 * loops_);
    const std::string may_go_on = fmt::format(
        "((++{} <= clsandbox_most && ++clsandbox_turns[{}] <= 8 * clsandbox_most) || "
        "(*clsandbox_cut = {}, 0))",
        in_a_row, 2 * loops_ + 1, tokens_[at].line);
    ++loops_;
    if (text(at) == "goto")
      return before(at, fmt::format("if (!{}) {{}} else ", may_go_on));
    const bool is_for = text(at) == "for";
    const std::size_t start = is_for ? next(at + 1, ";") : at + 1;
    const std::size_t end = next(start, is_for ? ";" : ")");
    if (text(at + 1) != "(" || end >= tokens_.size())
      return before(at, "clsandbox_cannot_bound ");
    after(start, end == start + 1 ? "!(1" : "!(");
    before(end, fmt::format(") ? ({} = 0) : {}", in_a_row, may_go_on));
  }

  /// Gives each function the counts: a kernel makes them, and its callees are handed them.
  void pass_counts() {
    std::set<std::size_t> declarations;
    std::set<std::string_view> functions;
    int depth = 0;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at].in_directive)
        continue;
      depth += text(at) == "{" || text(at) == "(" ? 1 : text(at) == "}" || text(at) == ")" ? -1 : 0;
      if (depth != 0 || tokens_[at].kind != Token::Kind::word || text(at + 1) != "(" ||
          text(at) == "__attribute__" || is_macro(text(at)))
        continue;
      declarations.insert(at);
      std::size_t body = next(at + 1, ")") + 1;
      while (text(body) == "__attribute__")
        body = next(body + 1, ")") + 1;
      if (text(body) != "{")
        continue;
      functions.insert(text(at));
      if (is_kernel(at))
        after(body, fmt::format("uint clsandbox_turns[{}] = {{0}};", 2 * loops_));
    }
    for (std::size_t at = 0; at < tokens_.size(); ++at)
      if (functions.contains(text(at)) && text(at + 1) == "(")
        add_arguments(at, declarations.contains(at));
  }

  void add_arguments(std::size_t name, bool declares) {
    std::string words = declares ? "uint clsandbox_most, global uint *clsandbox_cut"
                                 : "clsandbox_most, clsandbox_cut";
    if (!is_kernel(name))
      words += declares ? ", uint *clsandbox_turns" : ", clsandbox_turns";
    if (text(name + 2) == "void" && text(name + 3) == ")") {
      words += "/*";
      before(name + 3, "*/");
    } else if (text(name + 2) != ")") {
      words += ", ";
    }
    after(name + 1, words);
  }

  bool is_kernel(std::size_t name) const { return kernels_.contains(std::string(text(name))); }

  bool is_macro(std::string_view name) const {
    for (std::size_t at = 0; at + 1 < tokens_.size(); ++at)
      if (tokens_[at].in_directive && text(at) == "define" && text(at + 1) == name)
        return true;
    return false;
  }

  std::string_view source_;
  const std::set<std::string>& kernels_;
  std::vector<Token> tokens_;
  std::map<const char*, std::string> additions_;
  int loops_ = 0;
};

}  // namespace

std::optional<std::string> with_bounded_loops(std::string_view source,
                                              const std::set<std::string>& kernels) {
  return Bounding(source, kernels).result();
}

}  // namespace clsandbox
