#pragma once

// What each operating system provides to the rest of this folder.

#include <string_view>

#include "clsandbox/files.hpp"
#include "os/channel.hpp"

namespace clsandbox::native {

/// Creates a file and returns once its bytes are on the disk. Throws std::system_error.
void write_and_sync(const fs::path& file, std::string_view bytes);

/// Sends standard output into a pipe, and returns a stream to where it went before.
std::FILE* divert_standard_output(Channel& pipe);
void restore_standard_output(std::FILE* original);

fs::path running_executable();
/// The framework's shared library if this code is in that, and else the executable.
fs::path own_module();
fs::path user_data_root();
fs::path user_cache_root();

/// ".exe" or nothing.
std::string_view executable_suffix();
/// What separates the folders in PATH.
char path_separator();
/// The program that opens a file with the desktop's choice of application.
std::string_view desktop_opener();

/// Runs in a new child before its program starts, and ties its life to its parent's.
void die_with_parent();

}  // namespace clsandbox::native
