#include "os/paths.hpp"

#include <sstream>

#include "os/environment.hpp"
#include "os/system.hpp"

namespace clsandbox {

fs::path running_program() {
  return native::running_executable();
}

fs::path programs_folder() {
  if (const auto folder = environment("CLSANDBOX_PROGRAMS"))
    return *folder;
  // A user's own lesson lies elsewhere, but the library that it loads does not.
  static const fs::path folder = native::own_module().parent_path();
  return folder;
}

std::string program_file(std::string_view name) {
  return std::string(name).append(native::is_windows ? ".exe" : "");
}

fs::path program_path(std::string_view name) {
  return programs_folder() / program_file(name);
}

fs::path data_folder() {
  // Programs are two levels down both in a checkout (build/bin) and installed (lib/clsandbox).
  // Windows has no links to offer in bin, so there they are installed in bin itself.
  const fs::path above = programs_folder().parent_path();
  fs::path root = above.parent_path();
  if (fs::path installed = (native::is_windows ? above : root) / "share" / "clsandbox";
      fs::is_directory(installed / "lessons"))
    return installed;
  if (fs::is_directory(root / "kernels"))
    return root;
  return CLSANDBOX_SOURCE_DIR;
}

fs::path media_file(const std::string& name) {
  return data_folder() / "media" / name;
}

fs::path user_data_folder() {
  return native::user_data_root() / "clsandbox";
}

fs::path user_cache_folder() {
  return native::user_cache_root() / "clsandbox";
}

fs::path path_named(std::string_view name) {
  try {
    return name;
  } catch (const std::system_error&) {
    return "<not UTF-8>";
  }
}

std::optional<fs::path> find_program(std::string_view name) {
  std::istringstream folders(environment("PATH").value_or(""));
  for (std::string folder; std::getline(folders, folder, native::path_separator());) {
    fs::path candidate = fs::path(folder) / program_file(name);
    if (std::error_code ignored; fs::is_regular_file(candidate, ignored))
      return candidate;
  }
  return std::nullopt;
}

std::string shown_path(const fs::path& path) {
  std::error_code ignored;
  const fs::path relative = path.lexically_relative(fs::current_path(ignored));
  return (relative.empty() || *relative.begin() == ".." ? path : relative).string();
}

}  // namespace clsandbox
