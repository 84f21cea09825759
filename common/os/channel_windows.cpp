#include <algorithm>
#include <array>
#include <csignal>
#include <sstream>

#include "os/channel.hpp"
#include "os/environment.hpp"
#include "os/windows.hpp"

namespace clsandbox {
namespace {

constexpr std::size_t pipe_bytes = 65536;

/// Waits for the transfer that `start` begins, and gives the number of bytes that it moved. Nothing
/// if the other side has gone.
template <typename Start>
std::optional<DWORD> transfer(std::intptr_t end, DWORD patience, Start start) {
  HANDLE pipe = native::handle_of(end);
  const native::Handle done = native::own(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  OVERLAPPED state{};
  state.hEvent = done.get();
  if (end == -1 || (start(pipe, &state) == 0 && GetLastError() != ERROR_IO_PENDING))
    return std::nullopt;
  if (WaitForSingleObject(done.get(), patience) == WAIT_TIMEOUT)
    CancelIoEx(pipe, &state);
  DWORD size = 0;
  if (GetOverlappedResult(pipe, &state, &size, TRUE) == 0 &&
      GetLastError() != ERROR_OPERATION_ABORTED)
    return std::nullopt;
  return size;
}

/// The parent reports a crash, so no box or debugger may hold the process up. abort() would end
/// with 3, which here means that there is no device.
void crash_quietly() {
  SetUnhandledExceptionFilter([](EXCEPTION_POINTERS* crash) -> LONG {
    TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
  });
  std::signal(SIGABRT,
              [](int) { TerminateProcess(GetCurrentProcess(), STATUS_STACK_BUFFER_OVERRUN); });
}

}  // namespace

std::optional<Channel> Channel::to_parent() {
  std::intptr_t end = -1;
  if (!(std::istringstream(environment("CLSANDBOX_CHANNEL").value_or("")) >> end))
    return std::nullopt;
  set_environment("CLSANDBOX_CHANNEL", "");
  SetHandleInformation(native::handle_of(end), HANDLE_FLAG_INHERIT, 0);
  crash_quietly();
  return Channel(end, end);
}

bool Channel::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::optional<DWORD> size = transfer(out_, INFINITE, [&](HANDLE pipe, OVERLAPPED* state) {
      return WriteFile(pipe, bytes.data(), static_cast<DWORD>(std::min(bytes.size(), pipe_bytes)),
                       nullptr, state);
    });
    if (!size)
      return false;
    bytes.remove_prefix(*size);
  }
  return true;
}

std::string Channel::read(Milliseconds timeout) {
  if (ended_)
    return {};
  std::array<char, pipe_bytes> bytes;
  const std::optional<DWORD> size =
      transfer(in_, static_cast<DWORD>(timeout.count()), [&](HANDLE pipe, OVERLAPPED* state) {
        return ReadFile(pipe, bytes.data(), static_cast<DWORD>(bytes.size()), nullptr, state);
      });
  ended_ = !size;
  return {bytes.data(), size.value_or(0)};
}

void Channel::close() {
  if (in_ != -1)
    CloseHandle(native::handle_of(in_));
  if (out_ != -1 && out_ != in_)
    CloseHandle(native::handle_of(out_));
  in_ = out_ = -1;
}

namespace native {

// An anonymous pipe could not be read with a timeout, so this one has a name.
Handle open_pipe(Channel& own_end, bool for_channel) {
  static LONG count = 0;
  const std::wstring name = LR"(\\.\pipe\clsandbox-)" + std::to_wstring(GetCurrentProcessId()) +
                            L"-" + std::to_wstring(GetTickCount64()) + L"-" +
                            std::to_wstring(InterlockedIncrement(&count));
  HANDLE ours = CreateNamedPipeW(
      name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
      PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, 1, pipe_bytes, pipe_bytes, 0, nullptr);
  if (ours == INVALID_HANDLE_VALUE)
    throw std::system_error(last_error());
  own_end = Channel(number_of(ours), number_of(ours));
  Handle other = own(CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr,
                                 OPEN_EXISTING, for_channel ? FILE_FLAG_OVERLAPPED : 0, nullptr));
  if (!other)
    throw std::system_error(last_error());
  return other;
}

}  // namespace native
}  // namespace clsandbox
