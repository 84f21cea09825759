#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace clsandbox {

/// The numbers that a case gives names to.
using CaseNumbers = std::map<std::string, double>;

/// One line of cases.txt, read from left to right. Whatever does not fit throws BadInput, with the
/// line's place and what was expected.
class Statement {
 public:
  /// `place` is such as "cases.txt, line 4".
  Statement(std::string_view text, std::string place);

  bool at_end() const { return next_ == tokens_.size(); }
  /// Moves past this word or sign, if it comes next.
  bool take(std::string_view token);
  void expect(std::string_view token);
  void expect_end() const;
  std::string name();
  double number();
  /// One to three sizes with `by` between them. Each is made of whole numbers, names and + - * /.
  std::vector<std::size_t> sizes(const CaseNumbers& numbers);

  [[noreturn]] void fail(const std::string& message) const;

 private:
  [[noreturn]] void fail_to_find(const std::string& wanted) const;
  double factor(const CaseNumbers& numbers);
  double product(const CaseNumbers& numbers);
  double sum(const CaseNumbers& numbers);

  std::string place_;
  std::vector<std::string> tokens_;
  std::size_t next_ = 0;
};

}  // namespace clsandbox
