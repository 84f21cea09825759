#include <fmt/core.h>

#include <csignal>
#include <cwchar>

#include "clsandbox/failure.hpp"
#include "os/paths.hpp"
#include "os/process.hpp"
#include "os/system.hpp"
#include "os/windows.hpp"

namespace clsandbox {
namespace {

using native::Handle;

/// The inverse of how the C runtime splits a command line into words.
std::wstring command_line_of(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += line.empty() ? "\"" : " \"";
    std::size_t backslashes = 0;
    for (const char c : word) {
      if (c == '"')
        line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\').push_back('"');
  }
  return native::wide(line);
}

std::wstring environment_block(const std::map<std::string, std::string>& changes) {
  const auto ignoring_case = [](const std::wstring& a, const std::wstring& b) {
    return CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, TRUE) == CSTR_LESS_THAN;
  };
  std::map<std::wstring, std::wstring, decltype(ignoring_case)> variables;
  for (const auto& [name, value] : changes)
    variables[native::wide(name)] = native::wide(value);
  wchar_t* const own = GetEnvironmentStringsW();
  for (const wchar_t* entry = own; *entry != 0; entry += std::wcslen(entry) + 1)
    if (const wchar_t* sign = std::wcschr(entry + 1, '='))
      variables.try_emplace({entry, sign}, sign + 1);
  FreeEnvironmentStringsW(own);
  std::wstring block;
  for (const auto& [name, value] : variables)
    if (!value.empty())
      block.append(name).append(L"=").append(value).push_back(0);
  return block;
}

/// What one child inherits, and no other that starts meanwhile. It is closed here afterwards.
class Inheritance {
 public:
  ~Inheritance() {
    for (HANDLE handle : handles_)
      CloseHandle(handle);
  }

  HANDLE add(HANDLE handle) {
    HANDLE copy = nullptr, self = GetCurrentProcess();
    if (DuplicateHandle(self, handle, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS) == 0)
      return nullptr;
    return handles_.emplace_back(copy);
  }

  HANDLE stream(Stream how, DWORD which, Channel& parent_end) {
    if (how == Stream::pipe)
      return add(native::open_pipe(parent_end, false).get());
    if (HANDLE own = how == Stream::inherit ? add(GetStdHandle(which)) : nullptr)
      return own;
    return add(native::own(CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE,
                                       FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING,
                                       0, nullptr))
                   .get());
  }

  LPPROC_THREAD_ATTRIBUTE_LIST as_attributes() {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    attributes_.resize(size);
    auto* list = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes_.data());
    InitializeProcThreadAttributeList(list, 1, 0, &size);
    UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles_.data(),
                              handles_.size() * sizeof(HANDLE), nullptr, nullptr);
    return list;
  }

 private:
  std::vector<HANDLE> handles_;
  std::vector<char> attributes_;
};

PROCESS_INFORMATION launch(Command command, STARTUPINFOEXW& startup, DWORD flags) {
  // Windows would look in the working folder first, which may hold anyone's files.
  if (const auto found = find_program(command.words.at(0)))
    command.words[0] = found->string();
  std::wstring line = command_line_of(command.words);
  std::wstring block = environment_block(command.environment);
  startup.StartupInfo.cb = sizeof startup;
  PROCESS_INFORMATION child{};
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, startup.lpAttributeList != nullptr,
                     flags | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
                     block.data(), command.folder.empty() ? nullptr : command.folder.c_str(),
                     &startup.StartupInfo, &child) == 0) {
    const std::error_code error = native::last_error();
    throw BadInput(fmt::format("Cannot start {}: {}.", command.words[0], error.message()));
  }
  return child;
}

/// Statuses are given as other systems give them: 128, and the number of the nearest signal.
Ending ending_of(DWORD status) {
  constexpr DWORD first_exception = 0xC0000000, missing_library = 0xC0000135;
  switch (status) {
    case STATUS_ACCESS_VIOLATION:
      return {128 + SIGSEGV, "Access violation"};
    case STATUS_STACK_OVERFLOW:
      return {128 + SIGSEGV, "Stack overflow"};
    case STATUS_INTEGER_DIVIDE_BY_ZERO:
      return {128 + SIGFPE, "Division by zero"};
    case STATUS_STACK_BUFFER_OVERRUN:
      return {128 + 6, "Aborted"};
    case STATUS_CONTROL_C_EXIT:
      return {128 + SIGINT, "Interrupt", "was killed from outside (Ctrl+C)"};
    case missing_library:
      return {127, "", "could not start, for lack of a DLL"};
    default:
      return status < first_exception
                 ? Ending{static_cast<int>(status)}
                 : Ending{128 + SIGILL, fmt::format("exception {:#x}", status)};
  }
}

}  // namespace

Process::Process(const Command& command) {
  Inheritance inheritance;
  STARTUPINFOEXW startup{};
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  startup.StartupInfo.hStdInput = inheritance.stream(command.input, STD_INPUT_HANDLE, input_);
  startup.StartupInfo.hStdOutput = inheritance.stream(command.output, STD_OUTPUT_HANDLE, output_);
  startup.StartupInfo.hStdError = inheritance.stream(command.errors, STD_ERROR_HANDLE, errors_);
  Command full = command;
  full.environment["CLSANDBOX_CHANNEL"] =
      command.channel ? std::to_string(native::number_of(
                            inheritance.add(native::open_pipe(channel_, true).get())))
                      : "";
  startup.lpAttributeList = inheritance.as_attributes();

  // The job's only handle closes when this process ends, and that ends the child.
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
      JOB_OBJECT_LIMIT_BREAKAWAY_OK |
      (command.memory_limit != 0 ? JOB_OBJECT_LIMIT_PROCESS_MEMORY : 0);
  limits.ProcessMemoryLimit = command.memory_limit;
  family_ = native::own(CreateJobObjectW(nullptr, nullptr));
  SetInformationJobObject(family_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  // A child inherits this, and so shows no box when it crashes or lacks a DLL.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);

  // A child shares this console. Where there is none, it must not open one.
  DWORD ignored = 0;
  const PROCESS_INFORMATION child =
      launch(full, startup,
             CREATE_SUSPENDED | (GetConsoleProcessList(&ignored, 1) == 0 ? CREATE_NO_WINDOW : 0) |
                 (command.niceness > 0 ? BELOW_NORMAL_PRIORITY_CLASS : 0));
  AssignProcessToJobObject(family_.get(), child.hProcess);
  ResumeThread(native::own(child.hThread).get());
  id_ = native::number_of(child.hProcess);
}

std::optional<Ending> Process::wait(Milliseconds timeout) {
  HANDLE process = native::handle_of(id_);
  if (!ending_ &&
      WaitForSingleObject(process, static_cast<DWORD>(timeout.count())) == WAIT_OBJECT_0) {
    DWORD status = 0;
    GetExitCodeProcess(native::own(process).get(), &status);
    ending_ = ending_of(status);
  }
  return ending_;
}

void Process::kill() {
  if (ending_ || id_ == -1)
    return;
  TerminateProcess(native::handle_of(id_), 137);
  wait(Milliseconds(INFINITE));
  family_.reset();
}

// Windows has no ulimit.
std::string Process::memory_shortage() {
  return shortage_;
}

void start_detached(const std::vector<std::string>& words) {
  STARTUPINFOEXW startup{};
  // Some terminals keep all that they start in a job, which nothing may leave.
  JOBOBJECT_BASIC_LIMIT_INFORMATION job{};
  QueryInformationJobObject(nullptr, JobObjectBasicLimitInformation, &job, sizeof job, nullptr);
  const bool may_leave = (job.LimitFlags & JOB_OBJECT_LIMIT_BREAKAWAY_OK) != 0;
  const PROCESS_INFORMATION child = launch(
      {.words = words}, startup, CREATE_NO_WINDOW | (may_leave ? CREATE_BREAKAWAY_FROM_JOB : 0));
  CloseHandle(child.hThread);
  CloseHandle(child.hProcess);
}

// Windows cannot replace a process, so this one waits and passes the status on.
void replace_process(const std::vector<std::string>& words) {
  Process process({.words = words, .input = Stream::inherit});
  SetConsoleCtrlHandler([](DWORD event) -> BOOL { return event == CTRL_C_EVENT; }, TRUE);
  const int status = process.wait(Milliseconds(INFINITE)).value().status;
  native::leave_console(status);
  std::exit(status);
}

}  // namespace clsandbox
