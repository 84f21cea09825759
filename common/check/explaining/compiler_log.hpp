#pragma once

#include <string_view>
#include <vector>

#include "check/finding.hpp"
#include "clsandbox/snapshot.hpp"
#include "source/build_log.hpp"

namespace clsandbox {

/// The first errors of a failed build, each with a plain sentence above the compiler's own words.
/// It never returns none.
std::vector<Finding> compile_errors(std::string_view log, const Snapshot& source);

/// The first error in a log of GCC or clang about a host program.
Finding c_compile_error(std::string_view log, const SourceFile& source);

/// Where a log puts an error.
struct ErrorPlace {
  int line = 0, column = 0;
  std::string_view quoted;  ///< The line, if the log shows it.
  bool lacks_something = false;
};
std::vector<ErrorPlace> error_places(std::string_view log);

/// Warnings of a build that succeeded which are likely to be why a result is wrong.
std::vector<Finding> suspicious_lines(std::string_view log, const Snapshot& source);

/// Whether the errors are about an extension or a vendor's addition, which a device may have.
bool may_build_elsewhere(std::string_view log);

}  // namespace clsandbox
