#pragma once

#include <map>
#include <string>
#include <vector>

#include "clsandbox/files.hpp"

namespace clsandbox {

/// The most that a kernel and its includes may hold together.
inline constexpr std::size_t max_kernel_bytes = 1U << 20U;

struct SourceFile {
  fs::path path;
  std::string text;  ///< With LF line ends, and without a byte order mark or trailing NULs.
};

struct SourcePlace {
  int file = 0;  ///< An index into Snapshot::files.
  int line = 0;  ///< From 1; 0 if there is no such line.
};

/// A kernel file and all that it includes, as they were at one moment.
///
/// Includes are pasted in here rather than by the driver. No spelling of -I with a space works on
/// every driver, some run stale includes from their cache, and a copy in memory leaves no file.
struct Snapshot {
  std::vector<SourceFile> files;     ///< The kernel file first.
  std::vector<fs::path> missing;     ///< Where includes were looked for in vain.
  std::string text;                  ///< What the driver gets. It includes nothing.
  std::vector<SourcePlace> origins;  ///< One for each line of `text`.
  std::string hash;                  ///< Of the files' paths and contents.

  /// Whether to build it with the driver's optimiser off.
  bool unoptimised = false;

  /// Where a line of `text`, counted from 1, came from.
  SourcePlace origin(int line) const;
};

struct IncludeRules {
  /// Searched after the including file's own folder.
  std::vector<fs::path> folders;
  /// If set, nothing outside this folder is read, through ".." or a link.
  fs::path confined_to;
  /// Files that are read from the second path instead of the first: the workspace's copies.
  std::map<fs::path, fs::path> replaced;
};

/// Throws BadInput if the kernel file is missing, too large or not text. An include that cannot be
/// read becomes an #error at its line.
Snapshot take_snapshot(const fs::path& file, const IncludeRules& rules = {});

/// The same, for a text that stands in for the file's contents.
Snapshot snapshot_of_text(const fs::path& file, std::string_view text,
                          const IncludeRules& rules = {});

/// The text with its comments, and the insides of its literals if asked, blanked out. Every other
/// byte keeps its place.
std::string without_comments(std::string_view text, bool blank_literals = false);

}  // namespace clsandbox
