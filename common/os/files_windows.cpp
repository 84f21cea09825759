#include "clsandbox/failure.hpp"
#include "os/paths.hpp"
#include "os/system.hpp"
#include "os/windows.hpp"

namespace clsandbox {
namespace {

using native::Handle;

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

Handle open_shared(const fs::path& file, DWORD access, DWORD how, DWORD flags = 0) {
  return native::own(CreateFileW(file.c_str(), access, share_all, nullptr, how, flags, nullptr));
}

/// Editors, virus scanners and cloud folders all hold a file for a moment after it has changed.
template <typename Attempt>
bool with_patience(Attempt attempt) {
  for (int tries = 1; !attempt(); ++tries) {
    const DWORD error = GetLastError();
    if (tries == 20 || (error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED))
      return false;
    Sleep(15);
  }
  return true;
}

Handle open_or_throw(const fs::path& file, DWORD access, DWORD how) {
  Handle handle = native::own(nullptr);
  if (!with_patience([&] { return (handle = open_shared(file, access, how)) != nullptr; }))
    throw std::system_error(native::last_error());
  return handle;
}

void write_whole(const Handle& file, std::string_view bytes) {
  DWORD written = 0;
  if (WriteFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) ==
          0 ||
      SetEndOfFile(file.get()) == 0 || FlushFileBuffers(file.get()) == 0)
    throw std::system_error(native::last_error());
}

}  // namespace

// The C runtime's own answer looks at the read-only mark alone, and not at the user's rights.
bool can_write(const fs::path& path) {
  return open_shared(path, FILE_WRITE_DATA, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS) != nullptr ||
         GetLastError() == ERROR_SHARING_VIOLATION;
}

// MinGW's last_write_time knows only whole seconds.
std::int64_t written_at(const fs::path& file) {
  WIN32_FILE_ATTRIBUTE_DATA found{};
  if (GetFileAttributesExW(file.c_str(), GetFileExInfoStandard, &found) == 0)
    return 0;
  return std::int64_t{found.ftLastWriteTime.dwHighDateTime} << 32U |
         found.ftLastWriteTime.dwLowDateTime;
}

FileLock::FileLock(const fs::path& file) {
  Handle handle = open_shared(file, GENERIC_WRITE, OPEN_ALWAYS);
  OVERLAPPED from_the_start{};
  if (!handle || LockFileEx(handle.get(), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &from_the_start) == 0) {
    const std::error_code error = native::last_error();
    throw BadInput("Cannot write " + file.string() + ": " + error.message() + ".");
  }
  handle_ = native::number_of(handle.release());
}

FileLock::~FileLock() {
  OVERLAPPED from_the_start{};
  UnlockFileEx(native::handle_of(handle_), 0, 1, 0, &from_the_start);
  CloseHandle(native::handle_of(handle_));
}

namespace native {

std::string read_bytes(const fs::path& file, std::size_t size) {
  std::string bytes(size, '\0');
  const Handle handle = open_or_throw(file, GENERIC_READ, OPEN_EXISTING);
  DWORD read = 0;
  if (ReadFile(handle.get(), bytes.data(), static_cast<DWORD>(size), &read, nullptr) == 0)
    throw std::system_error(last_error());
  bytes.resize(read);
  return bytes;
}

void write_and_sync(const fs::path& file, std::string_view bytes) {
  write_whole(open_or_throw(file, GENERIC_WRITE, CREATE_NEW), bytes);
}

// A file that another program keeps open cannot be replaced, but most let it be written to.
void replace_file(const fs::path& draft, const fs::path& target) {
  if (with_patience([&] {
        return MoveFileExW(draft.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
      }))
    return;
  const std::string bytes = read_bytes(draft, fs::file_size(draft));
  write_whole(open_or_throw(target, GENERIC_WRITE, OPEN_EXISTING), bytes);
  fs::remove(draft);
}

}  // namespace native
}  // namespace clsandbox
