#include <fcntl.h>
#include <fmt/core.h>
#include <io.h>

#include <cstdio>

#include "os/system.hpp"
#include "os/windows.hpp"

namespace clsandbox::native {
namespace {

UINT shells_code_page = 0;

}  // namespace

void enter_console() {
  shells_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  // Files and pipes get the same bytes as on other systems.
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
}

void leave_console(int status) {
  std::fflush(nullptr);
  DWORD ignored = 0;
  const bool double_clicked = GetConsoleProcessList(&ignored, 1) == 1 &&
                              GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &ignored) != 0 &&
                              GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &ignored) != 0;
  if (status != 0 && double_clicked) {
    std::fputs("\nPress Enter to close this window.\n", stderr);
    std::fflush(stderr);
    std::getchar();
  }
  SetConsoleOutputCP(shells_code_page);
}

bool print_in_colour(const std::string& text, Ink ink) {
  HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  CONSOLE_SCREEN_BUFFER_INFO before{};
  if (GetConsoleScreenBufferInfo(output, &before) == 0)
    return false;
  std::fflush(stdout);
  SetConsoleTextAttribute(output, (before.wAttributes & 0xF0) | FOREGROUND_INTENSITY |
                                      (ink == Ink::green ? 0 : FOREGROUND_RED) |
                                      (ink == Ink::red ? 0 : FOREGROUND_GREEN));
  fmt::print("{}", text);
  std::fflush(stdout);
  SetConsoleTextAttribute(output, before.wAttributes);
  return true;
}

std::FILE* divert_standard_output(Channel& pipe) {
  Handle writing = open_pipe(pipe, false);
  const int kept = _dup(1);
  SetHandleInformation(handle_of(_get_osfhandle(kept)), HANDLE_FLAG_INHERIT, 0);
  const int descriptor = _open_osfhandle(number_of(writing.release()), _O_BINARY);
  // This sets the standard handle too, where a driver's own C runtime finds it when it is loaded.
  _dup2(descriptor, 1);
  _close(descriptor);
  return _fdopen(kept, "wb");
}

void restore_standard_output(std::FILE* original) {
  _dup2(_fileno(original), 1);
  std::fclose(original);
}

}  // namespace clsandbox::native
