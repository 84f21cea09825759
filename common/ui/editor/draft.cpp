#include "ui/editor/draft.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "clsandbox/text.hpp"
#include "os/paths.hpp"

namespace clsandbox {

Draft::Draft(const fs::path& kernel, const fs::path& workspace)
    : workspace_(workspace),
      stem_(
          fmt::format("{}-{}", kernel.stem().string(), content_hash(kernel.string()).substr(0, 8))),
      extension_(kernel.extension().string()) {}

std::vector<fs::path> Draft::all() const {
  std::multimap<std::int64_t, fs::path, std::greater<>> by_age;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(workspace_ / "drafts", ignored))
    if (const std::string name = entry.path().filename().string();
        name.starts_with(stem_) && name.ends_with(extension_) && entry.is_regular_file(ignored))
      by_age.emplace(written_at(entry.path()), entry.path());
  std::vector<fs::path> files;
  files.reserve(by_age.size());
  for (const auto& entry : by_age)
    files.push_back(entry.second);
  return files;
}

std::optional<std::string> Draft::take_up(const fs::path& preferred) {
  const std::vector<fs::path> files = all();
  if (files.empty())
    return std::nullopt;
  path_ = std::find(files.begin(), files.end(), preferred) != files.end() ? preferred : files[0];
  return text_ = read_file(path_);
}

bool Draft::is_intact() const {
  std::error_code ignored;
  return fs::is_regular_file(path_, ignored) && read_file(path_) == text_;
}

void Draft::keep(const std::string& text) {
  std::error_code ignored;
  fs::create_directories(workspace_, ignored);
  const FileLock lock(workspace_ / ".lock");
  const bool intact = is_intact();
  if (intact && text == text_)
    return;
  fs::path file = intact ? path_ : workspace_ / "drafts" / (stem_ + extension_);
  for (int number = 2; !intact && fs::exists(file, ignored); ++number)
    file.replace_filename(fmt::format("{}-{}{}", stem_, number, extension_));
  write_file(file, text);
  path_ = file;
  text_ = text;
}

void Draft::drop() {
  if (path_.empty())
    return;
  const FileLock lock(workspace_ / ".lock");
  if (std::error_code ignored; is_intact())
    fs::remove(path_, ignored);
  path_.clear();
}

}  // namespace clsandbox
