#include "ui/editor/edited_file.hpp"

#include <fmt/core.h>

#include "clsandbox/failure.hpp"
#include "clsandbox/snapshot.hpp"
#include "clsandbox/text.hpp"
#include "os/paths.hpp"

namespace clsandbox {
namespace {

std::string source_text(const fs::path& file, std::string_view bytes) {
  return snapshot_of_text(file, bytes).files.at(0).text;
}

}  // namespace

EditedFile::EditedFile(fs::path file, fs::path workspace, const fs::path& own_draft)
    : file_(std::move(file)),
      workspace_(std::move(workspace)),
      draft_(file_, workspace_),
      on_disk_(read_file(file_, max_kernel_bytes)),
      base_(source_text(file_, on_disk_)) {
  buffer = EditBuffer(base_);
  std::optional<std::string> drafted = draft_.take_up(own_draft);
  if (!drafted)
    return;
  buffer.replace_all(std::move(*drafted));
  // The draft may have been made from an older text than the file now holds.
  conflict_ = unsaved() && written_at(file_) > written_at(draft_.path());
}

bool EditedFile::has_draft(const fs::path& file, const fs::path& workspace) {
  return !Draft(file, workspace).all().empty();
}

void EditedFile::refresh() {
  std::string outside;
  try {
    std::string bytes = read_file(file_, max_kernel_bytes);
    if (bytes == on_disk_)
      return;
    outside = source_text(file_, bytes);
    on_disk_ = std::move(bytes);
  } catch (const BadInput&) {
    return;  // The file is gone, or no longer holds text.
  }
  if (outside == base_)
    return;
  if (!unsaved())
    buffer.replace_all(outside);
  base_ = std::move(outside);
  conflict_ = unsaved();
}

std::optional<fs::path> EditedFile::save() {
  std::error_code error;
  const bool exists = fs::exists(file_, error);
  const std::string before = exists ? read_file(file_) : "";
  const bool uses_crlf = before.find("\r\n") != std::string::npos;
  std::string bytes;
  for (const char c : buffer.text())
    bytes += c == '\n' && uses_crlf ? "\r\n" : std::string(1, c);
  std::optional<fs::path> backup;
  if (exists && before != bytes && (conflict_ || before != on_disk_))
    backup = back_up(before, "outside");
  write_file(file_, bytes);
  on_disk_ = std::move(bytes);
  base_ = buffer.text();
  conflict_ = false;
  keep_draft();
  return backup;
}

std::optional<fs::path> EditedFile::revert() {
  std::string bytes = read_file(file_, max_kernel_bytes);
  std::string outside = source_text(file_, bytes);
  std::optional<fs::path> backup;
  if (unsaved())
    backup = back_up(buffer.text(), "unsaved");
  on_disk_ = std::move(bytes);
  base_ = outside;
  buffer.replace_all(std::move(outside));
  conflict_ = false;
  keep_draft();
  return backup;
}

void EditedFile::keep_draft() {
  refresh();
  if (!unsaved())
    return draft_.drop();
  draft_.keep(buffer.text());
  // A draft that is older than its file is in conflict with it, also for the next program.
  if (std::error_code error; conflict_)
    fs::last_write_time(draft_.path(), fs::last_write_time(file_, error) - std::chrono::seconds(2),
                        error);
}

fs::path EditedFile::back_up(std::string_view bytes, const char* whose) const {
  fs::path backup = workspace_ / "backups" /
                    fmt::format("{}-{}-{}{}", file_.stem().string(), whose,
                                content_hash(bytes).substr(0, 8), file_.extension().string());
  write_file(backup, bytes);
  return backup;
}

}  // namespace clsandbox
