#include <fmt/core.h>

#include <cstring>
#include <mutex>

#include "clsandbox/failure.hpp"
#include "os/process.hpp"
#include "os/windows.hpp"

namespace clsandbox {
namespace {

/// The inverse of how the C runtime splits a command line into words.
std::wstring command_line_of(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += '"';
    std::size_t backslashes = 0;
    for (const char c : word) {
      if (c == '"')
        line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\').append("\" ");
  }
  return fs::path(line).wstring();
}

std::string environment_block(std::map<std::string, std::string> changes) {
  for (char** entry = _environ; *entry != nullptr; ++entry)
    if (const char* sign = std::strchr(*entry + 1, '='))
      changes.try_emplace(std::string(*entry, sign - *entry), sign + 1);
  std::string block;
  for (const auto& [name, value] : changes)
    if (!value.empty())
      block.append(name).append("=").append(value).push_back('\0');
  return block + '\0';
}

/// The handles that one child inherits, closed here once it has started.
class Inheritance {
 public:
  ~Inheritance() {
    for (HANDLE handle : handles_)
      CloseHandle(handle);
  }

  /// Returns the child's end of a new pipe.
  HANDLE pipe(bool child_reads, std::intptr_t& parent_end) {
    HANDLE reading = nullptr, writing = nullptr;
    CreatePipe(&reading, &writing, nullptr, 1U << 16U);
    parent_end = native::number_of(child_reads ? writing : reading);
    return hand_down(child_reads ? reading : writing);
  }

  HANDLE stream(Stream how, DWORD which, Channel& parent_end) {
    if (how == Stream::inherit)
      return GetStdHandle(which);
    if (how == Stream::discard)
      return hand_down(CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE,
                                   FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0,
                                   nullptr));
    std::intptr_t end = -1;
    const bool is_input = which == STD_INPUT_HANDLE;
    HANDLE child_end = pipe(is_input, end);
    parent_end = is_input ? Channel(-1, end) : Channel(end, -1);
    return child_end;
  }

 private:
  HANDLE hand_down(HANDLE handle) {
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handles_.emplace_back(handle);
  }

  std::vector<HANDLE> handles_;
};

PROCESS_INFORMATION launch(const Command& command, STARTUPINFOW& startup, DWORD flags) {
  std::wstring line = command_line_of(command.words);
  std::string block = environment_block(command.environment);
  startup.cb = sizeof startup;
  PROCESS_INFORMATION child{};
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr,
                     (startup.dwFlags & STARTF_USESTDHANDLES) != 0, flags, block.data(),
                     command.folder.empty() ? nullptr : command.folder.c_str(), &startup,
                     &child) == 0)
    throw BadInput(
        fmt::format("Cannot start {}: {}", command.words.at(0), native::last_error().message()));
  return child;
}

}  // namespace

Process::Process(const Command& command) {
  // One at a time, or a child would inherit another's pipes.
  static std::mutex turn;
  const std::lock_guard lock(turn);
  Inheritance inheritance;
  STARTUPINFOW startup{};
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = inheritance.stream(command.input, STD_INPUT_HANDLE, input_);
  startup.hStdOutput = inheritance.stream(command.output, STD_OUTPUT_HANDLE, output_);
  startup.hStdError = inheritance.stream(command.errors, STD_ERROR_HANDLE, errors_);
  Command full = command;
  if (command.channel) {
    std::intptr_t in = -1, out = -1;
    const std::intptr_t child_in = native::number_of(inheritance.pipe(true, out));
    const std::intptr_t child_out = native::number_of(inheritance.pipe(false, in));
    full.environment["CLSANDBOX_CHANNEL"] = fmt::format("{} {}", child_in, child_out);
    channel_ = Channel(in, out);
  }
  const PROCESS_INFORMATION child = launch(
      full, startup, CREATE_SUSPENDED | (command.niceness > 0 ? BELOW_NORMAL_PRIORITY_CLASS : 0));

  // The job's only handle closes when this process ends, and that ends the child.
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
      JOB_OBJECT_LIMIT_BREAKAWAY_OK |
      (command.memory_limit != 0 ? JOB_OBJECT_LIMIT_PROCESS_MEMORY : 0);
  limits.ProcessMemoryLimit = command.memory_limit;
  HANDLE job = CreateJobObjectW(nullptr, nullptr);
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, child.hProcess);
  ResumeThread(child.hThread);
  CloseHandle(child.hThread);
  id_ = native::number_of(child.hProcess);
}

std::optional<Ending> Process::wait(Milliseconds timeout) {
  HANDLE process = native::handle_of(id_);
  if (!ending_ &&
      WaitForSingleObject(process, static_cast<DWORD>(timeout.count())) == WAIT_OBJECT_0) {
    DWORD status = 0;
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    constexpr DWORD first_exception = 0xC0000000;
    ending_ = Ending{static_cast<int>(status),
                     status >= first_exception ? fmt::format("exception {:#x}", status) : ""};
  }
  return ending_;
}

void Process::kill() {
  if (ending_ || id_ == -1)
    return;
  TerminateProcess(native::handle_of(id_), 137);
  wait(Milliseconds(INFINITE));
}

// Windows has no ulimit.
std::string Process::memory_shortage() {
  return shortage_;
}

void start_detached(const std::vector<std::string>& words) {
  STARTUPINFOW startup{};
  const PROCESS_INFORMATION child =
      launch({.words = words}, startup, DETACHED_PROCESS | CREATE_BREAKAWAY_FROM_JOB);
  CloseHandle(child.hThread);
  CloseHandle(child.hProcess);
}

// Windows cannot replace a process, so this one waits and passes the status on.
void replace_process(const std::vector<std::string>& words) {
  Process process({.words = words, .input = Stream::inherit});
  std::exit(process.wait(Milliseconds(INFINITE)).value().status);
}

}  // namespace clsandbox
