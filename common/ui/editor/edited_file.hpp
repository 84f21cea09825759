#pragma once

#include <optional>

#include "clsandbox/files.hpp"
#include "ui/editor/draft.hpp"
#include "ui/editor/edit_buffer.hpp"

namespace clsandbox {

/// A file that is open in the window's editor, while other editors may write it too. Whichever
/// version is not kept goes to the workspace's backups/, and text that is not saved to its drafts/.
/// Methods throw BadInput if a file cannot be read or written; nothing is lost then.
class EditedFile {
 public:
  /// Takes up one of the file's drafts, if there is any: `own_draft`, or else the newest.
  EditedFile(fs::path file, fs::path workspace, const fs::path& own_draft = {});

  static bool has_draft(const fs::path& file, const fs::path& workspace);

  EditBuffer buffer;

  const fs::path& path() const { return file_; }
  const Draft& draft() const { return draft_; }
  bool unsaved() const { return buffer.text() != base_; }
  /// Both the buffer and the file have changed since they were last the same.
  bool in_conflict() const { return conflict_; }

  /// Looks at the file again. If only it has changed, the buffer follows.
  void refresh();
  /// Returns the backup of the outside version that this replaced, if there was one.
  std::optional<fs::path> save();
  /// Takes the file's text. Returns the backup of the unsaved text, if there was any.
  std::optional<fs::path> revert();
  /// Brings the draft up to date, or removes it if nothing is unsaved. Another window may take the
  /// draft up and change it, so call this now and then for as long as there is unsaved text.
  void keep_draft();

 private:
  fs::path back_up(std::string_view bytes, const char* whose) const;

  fs::path file_, workspace_;
  Draft draft_;
  /// The file's bytes when last read or written. Reading tidies line ends, so the text that was
  /// saved may not be the text that would be read back.
  std::string on_disk_;
  std::string base_;  ///< The file's text when the buffer last agreed with it.
  bool conflict_ = false;
};

}  // namespace clsandbox
