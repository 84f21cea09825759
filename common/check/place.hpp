#pragma once

#include <algorithm>
#include <string>

#include "check/finding.hpp"
#include "clsandbox/snapshot.hpp"

namespace clsandbox {

/// "line 5", or "line 5 of rules.cl" in an included file. `line` counts Snapshot::text.
inline std::string line_name(const Snapshot& source, int line) {
  const SourcePlace place = source.origin(line);
  std::string name = "line " + std::to_string(place.line);
  if (place.file != 0)
    name += " of " + source.files.at(place.file).path.filename().string();
  return name;
}

/// A finding at a line of Snapshot::text, or at none if that is 0. `sentence` starts in lower case,
/// and follows "Line 5: ". A finding is plain text, so its `names` become 'names'.
inline Finding finding_at(FindingKind kind, const Snapshot& source, int line,
                          std::string sentence) {
  const SourcePlace place = source.origin(line);
  std::replace(sentence.begin(), sentence.end(), '`', '\'');
  if (place.line != 0)
    sentence = line_name(source, line) + ": " + sentence;
  if (!sentence.empty() && sentence[0] >= 'a' && sentence[0] <= 'z')
    sentence[0] = static_cast<char>(sentence[0] - 'a' + 'A');
  return {kind, source.files.empty() ? fs::path() : source.files.at(place.file).path, place.line,
          sentence};
}

}  // namespace clsandbox
