#pragma once

// For the _windows.cpp files only.

#include <windows.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include "os/channel.hpp"

namespace clsandbox::native {

/// Null where the call that made it failed.
using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

inline Handle own(HANDLE handle) {
  return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

inline HANDLE handle_of(std::intptr_t number) {
  return reinterpret_cast<HANDLE>(number);
}

inline std::intptr_t number_of(HANDLE handle) {
  return reinterpret_cast<std::intptr_t>(handle);
}

/// Returns the far end of a new pipe: for another Channel, or else for a standard stream.
/// Throws std::system_error.
Handle open_pipe(Channel& own_end, bool for_channel);

inline std::error_code last_error() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

/// From UTF-8, in which all of this project's strings are.
inline std::wstring wide(std::string_view text) {
  const int size = static_cast<int>(text.size());
  std::wstring result(text.size(), L'\0');
  result.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, result.data(), size));
  return result;
}

inline std::string narrow(std::wstring_view text) {
  const int size = static_cast<int>(text.size());
  std::string result(3 * text.size(), '\0');
  result.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, result.data(), 3 * size, nullptr,
                                    nullptr));
  return result;
}

}  // namespace clsandbox::native
