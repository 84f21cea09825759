#include <io.h>

#include <cstdlib>

#include "clsandbox/failure.hpp"
#include "os/environment.hpp"
#include "os/loaded_code.hpp"
#include "os/system.hpp"
#include "os/windows.hpp"

namespace clsandbox {

std::optional<std::string> environment(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

void set_environment(const std::string& name, const std::string& value) {
  _putenv_s(name.c_str(), value.c_str());
}

bool can_write(const fs::path& path) {
  return _waccess(path.c_str(), 2) == 0;
}

FileLock::FileLock(const fs::path& file)
    : handle_(native::number_of(CreateFileW(file.c_str(), GENERIC_WRITE,
                                            FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                                            OPEN_ALWAYS, 0, nullptr))) {
  OVERLAPPED from_the_start{};
  if (LockFileEx(native::handle_of(handle_), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &from_the_start) ==
      0)
    throw BadInput("Cannot write " + file.string() + ": " + native::last_error().message());
}

FileLock::~FileLock() {
  CloseHandle(native::handle_of(handle_));
}

void* find_loaded_function(const fs::path& library, const char* name) {
  HMODULE module = GetModuleHandleW(library.c_str());
  return module == nullptr ? nullptr : reinterpret_cast<void*>(GetProcAddress(module, name));
}

std::vector<std::uint64_t> callers_in_executable() {
  return {};
}

namespace native {

void write_and_sync(const fs::path& file, std::string_view bytes) {
  HANDLE handle = CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, 0, nullptr);
  if (handle == INVALID_HANDLE_VALUE)
    throw std::system_error(last_error());
  DWORD written = 0;
  const bool done =
      WriteFile(handle, bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) != 0 &&
      written == bytes.size() && FlushFileBuffers(handle) != 0;
  const std::error_code error = last_error();
  CloseHandle(handle);
  if (!done)
    throw std::system_error(error);
}

std::FILE* divert_standard_output(Channel& pipe) {
  HANDLE reading = nullptr, writing = nullptr;
  if (CreatePipe(&reading, &writing, nullptr, 1U << 16U) == 0)
    throw std::system_error(last_error());
  pipe = Channel(number_of(reading), -1);
  std::FILE* original = _fdopen(_dup(1), "w");
  const int descriptor = _open_osfhandle(number_of(writing), 0);
  _dup2(descriptor, 1);
  _close(descriptor);
  return original;
}

void restore_standard_output(std::FILE* original) {
  _dup2(_fileno(original), 1);
  std::fclose(original);
}

fs::path running_executable() {
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return path;
}

fs::path own_module() {
  HMODULE module = nullptr;
  GetModuleHandleExW(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
      reinterpret_cast<const wchar_t*>(&own_module), &module);
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(module, path.data(), static_cast<DWORD>(path.size())));
  return path;
}

fs::path user_data_root() {
  return environment("APPDATA").value_or(".");
}

fs::path user_cache_root() {
  return environment("LOCALAPPDATA").value_or(".");
}

std::string_view executable_suffix() {
  return ".exe";
}

char path_separator() {
  return ';';
}

std::string_view desktop_opener() {
  return "explorer";
}

}  // namespace native
}  // namespace clsandbox
