#pragma once

#include <optional>
#include <vector>

#include "clsandbox/files.hpp"

namespace clsandbox {

/// One editor's unsaved text, as a file in the workspace's drafts/. Several windows may edit one
/// kernel, so an editor replaces or removes only the text that it last wrote or took up. If it
/// finds anything else there, it moves to a file of its own.
class Draft {
 public:
  Draft(const fs::path& kernel, const fs::path& workspace);

  /// The kernel's drafts, the newest first.
  std::vector<fs::path> all() const;
  /// Carries on with `preferred` if it is one of them, else with the newest. Gives its text.
  std::optional<std::string> take_up(const fs::path& preferred);
  /// Empty while there is none.
  const fs::path& path() const { return path_; }

  void keep(const std::string& text);
  void drop();

 private:
  bool is_intact() const;

  fs::path workspace_;
  std::string stem_, extension_;
  fs::path path_;
  std::string text_;
};

}  // namespace clsandbox
