#include "clsandbox/files.hpp"

#include <fmt/core.h>

#include <random>

#include "clsandbox/failure.hpp"
#include "os/system.hpp"

namespace clsandbox {

std::string read_file(const fs::path& file, std::uintmax_t limit) {
  try {
    const std::uintmax_t size = fs::file_size(file);
    if (size > limit)
      throw BadInput(fmt::format("{} has {} bytes, but the limit for such a file is {}.",
                                 file.string(), size, limit));
    return native::read_bytes(file, size);
  } catch (const std::system_error& error) {
    throw BadInput(fmt::format("Cannot read {}: {}.", file.string(), error.code().message()));
  }
}

void write_file(const fs::path& file, std::string_view bytes) {
  fs::path draft;
  try {
    // Write through a symbolic link, as an editor would.
    const fs::path target = fs::weakly_canonical(fs::absolute(file));
    const fs::file_status old = fs::status(target);
    if (fs::exists(old) && !fs::is_regular_file(old))
      throw BadInput(fmt::format("Cannot write {}: it is not a plain file.", file.string()));
    fs::create_directories(target.parent_path());
    draft = target.parent_path() / fmt::format(".clsandbox-{:08x}.part", std::random_device()());
    native::write_and_sync(draft, bytes);
    if (fs::exists(old))
      fs::permissions(draft, old.permissions());
    native::replace_file(draft, target);
  } catch (const std::system_error& error) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw BadInput(fmt::format("Cannot write {}: {}.", file.string(), error.code().message()));
  }
}

TemporaryFolder::TemporaryFolder() {
  std::random_device random;
  do
    path_ = fs::temp_directory_path() / fmt::format("clsandbox-{:08x}", random());
  while (!fs::create_directory(path_));
  fs::permissions(path_, fs::perms::owner_all);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace clsandbox
