#pragma once

// cases.txt: the launches that a piece of coursework is judged on. docs/lecturers.md has the
// format.

#include <map>
#include <string>
#include <vector>

#include "clsandbox/case.hpp"

namespace clsandbox {

inline constexpr int coursework_format = 1;

struct CaseSheet {
  std::string name, signature;
  std::vector<Case> cases;               ///< They expect nothing yet.
  std::map<std::string, double> within;  ///< By output, where the sheet gives a tolerance.
  std::string public_text;               ///< The sheet without its comments and secret cases.
};

/// `file` names the text in messages. Throws BadInput.
CaseSheet parse_case_sheet(std::string_view text, const std::string& file);

/// The case, expecting what a right kernel left in each argument. Throws std::out_of_range if
/// `results` cannot have come from it.
Case expecting(const CaseSheet& sheet, Case run, const std::vector<Bytes>& results);

}  // namespace clsandbox
