#pragma once

#include "clsandbox/snapshot.hpp"

namespace clsandbox {

/// A kernel's source that stands inside a C file, as string literals or in a macro.
class EmbeddedKernel {
 public:
  /// `text` is what the driver was given.
  EmbeddedKernel(const SourceFile& c_file, std::string text);

  /// Its lines have the C file's lines as their origins.
  const Snapshot& snapshot() const { return snapshot_; }

  /// Without "\n", one line of the kernel runs over several of the C file. This gives the one that
  /// holds a column of it. Both count from 1.
  int c_line(int line, std::size_t column) const;
  /// Makes that the line's origin.
  void focus(int line, std::size_t column);

 private:
  Snapshot snapshot_;
  std::vector<std::vector<int>> c_lines_;  ///< For each byte of each line; empty if not found.
};

/// The one run of literals in the C file that looks like a kernel; empty if there is not just one.
std::string kernel_in_literals(std::string_view c_text);

}  // namespace clsandbox
