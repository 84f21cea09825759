#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <functional>
#include <mutex>
#include <thread>

#include "clsandbox/failure.hpp"
#include "os/paths.hpp"
#include "os/process.hpp"
#include "os/system.hpp"

extern char** environ;

namespace clsandbox {
namespace {

constexpr int channel_descriptor = 3;

// AddressSanitizer reserves terabytes, which any limit on memory would refuse.
#ifdef CLSANDBOX_SANITIZED
constexpr bool sanitized = true;
#else
constexpr bool sanitized = false;
#endif

// Linux ends a child with the *thread* that started it, so all children are started by one thread
// that never ends.
void on_lasting_thread(const std::function<void()>& job) {
  static std::mutex turn;
  static std::array<int, 2> link{-1, -1};
  const std::lock_guard lock(turn);
  const std::function<void()>* address = &job;
  if (link[0] < 0) {
    socketpair(AF_UNIX, SOCK_STREAM, 0, link.data());
    for (const int end : link)
      fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  // Under a limit on memory, starting a thread can throw. The next caller then tries again.
  if (static bool started = false; !started) {
    std::thread([] {
      for (const std::function<void()>* next = nullptr;;)
        if (read(link[1], &next, sizeof(void*)) > 0) {
          (*next)();
          send(link[1], "", 1, 0);
        }
    }).detach();
    started = true;
  }
  send(link[0], &address, sizeof(void*), 0);
  for (char done = 0; read(link[0], &done, 1) <= 0;) {
  }
}

/// A descriptor for the child, clear of the numbers that it will be moved to.
class ChildEnd {
 public:
  ChildEnd(Stream stream, bool child_writes_only, Channel& parent_end) {
    std::array<int, 2> ends{-1, -1};
    if (stream == Stream::inherit)
      return;
    if (stream == Stream::discard)
      ends[1] = open("/dev/null", O_RDWR);
    else if (child_writes_only ? pipe(ends.data())
                               : socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()))
      throw BadInput(fmt::format("Cannot open a pipe: {}.", std::strerror(errno)));
    if (ends[0] >= 0) {
      fcntl(ends[0], F_SETFD, FD_CLOEXEC);
      parent_end = Channel(ends[0], ends[0]);
    }
    descriptor_ = fcntl(ends[1], F_DUPFD_CLOEXEC, channel_descriptor + 1);
    close(ends[1]);
  }
  ~ChildEnd() {
    if (descriptor_ >= 0)
      close(descriptor_);
  }
  ChildEnd(const ChildEnd&) = delete;
  ChildEnd& operator=(const ChildEnd&) = delete;

  int descriptor() const { return descriptor_; }
  void move_to(int target) const {
    if (descriptor_ >= 0)
      dup2(descriptor_, target);
  }

 private:
  int descriptor_ = -1;
};

std::vector<char*> pointers(const std::vector<std::string>& words) {
  std::vector<char*> result;
  result.reserve(words.size() + 1);
  for (const std::string& word : words)
    result.push_back(const_cast<char*>(word.c_str()));
  result.push_back(nullptr);
  return result;
}

std::vector<std::string> child_environment(const Command& command) {
  std::map<std::string, std::string> changes = command.environment;
  changes["CLSANDBOX_CHANNEL"] = command.channel ? std::to_string(channel_descriptor) : "";
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry)
    if (!changes.contains(std::string(*entry, std::strcspn(*entry, "="))))
      entries.emplace_back(*entry);
  for (const auto& [name, value] : changes)
    if (!value.empty())
      entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

BadInput cannot_start(const std::string& program, int error) {
  return BadInput(fmt::format("Cannot start {}: {}.", program, std::strerror(error)));
}

fs::path locate(const std::string& program) {
  if (program.find('/') != std::string::npos)
    return fs::absolute(program);
  if (const auto found = find_program(program))
    return fs::absolute(*found);
  throw cannot_start(program, ENOENT);
}

/// Returns the child's id, or throws. `ends` become descriptors 0 to 3.
pid_t spawn(const Command& command, const std::array<const ChildEnd*, 4>& ends, bool detached) {
  const fs::path program = locate(command.words.at(0));
  const std::vector<std::string> variables = child_environment(command);
  const std::vector<char*> argv = pointers(command.words);
  const std::vector<char*> envp = pointers(variables);
  const pid_t parent = getpid();
  Channel report;
  pid_t child = -1;
  {
    const ChildEnd reporter(Stream::pipe, true, report);
    child = fork();
    if (child < 0)
      throw cannot_start(command.words[0], errno);
    if (child == 0) {
      if (detached) {
        setsid();
        if (fork() != 0)
          _exit(0);
      } else {
        native::die_with_parent();
        if (getppid() != parent)
          _exit(1);
      }
      for (int target = 0; target <= channel_descriptor; ++target)
        ends[target]->move_to(target);
      const rlimit no_core{0, 0};
      const rlimit memory{command.memory_limit, command.memory_limit};
      setrlimit(RLIMIT_CORE, &no_core);
      if (command.memory_limit != 0 && !sanitized)
        setrlimit(RLIMIT_DATA, &memory);
      if (command.niceness != 0)
        setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + command.niceness);
      if (command.folder.empty() || chdir(command.folder.c_str()) == 0)
        execve(program.c_str(), argv.data(), envp.data());
      const char error = static_cast<char>(errno);
      _exit(write(reporter.descriptor(), &error, 1) == 1 ? 127 : 126);
    }
  }
  while (!report.ended())
    if (const std::string error = report.read(Milliseconds(1000)); !error.empty()) {
      waitpid(child, nullptr, 0);
      throw cannot_start(command.words[0], error[0]);
    }
  return child;
}

Ending ending_of(int status, const std::string& shortage) {
  if (!WIFSIGNALED(status))
    return {WEXITSTATUS(status), "", WEXITSTATUS(status) == 0 ? "" : shortage};
  const int signal = WTERMSIG(status);
  Ending ending{128 + signal, strsignal(signal), shortage};
  constexpr std::array own_faults{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS};
  if (std::find(own_faults.begin(), own_faults.end(), signal) == own_faults.end())
    ending.outside_cause = fmt::format(
        "was killed from outside ({})",
        signal == SIGKILL ? "by a program, or by the system for lack of memory" : ending.fault);
  return ending;
}

/// One of the sizes that Linux gives for a process, in MiB; 0 where there is none.
std::size_t mebibytes_in_use(std::intptr_t process, std::string_view field) {
  std::ifstream status(fmt::format("/proc/{}/status", process));
  for (std::string line; std::getline(status, line);)
    if (line.starts_with(field))
      return std::strtoull(line.c_str() + field.size(), nullptr, 10) >> 10U;
  return 0;
}

}  // namespace

Process::Process(const Command& command) {
  std::exception_ptr failure;
  on_lasting_thread([&] {
    try {
      const ChildEnd input(command.input, false, input_);
      const ChildEnd output(command.output, true, output_);
      const ChildEnd errors(command.errors, true, errors_);
      const ChildEnd channel(command.channel ? Stream::pipe : Stream::inherit, false, channel_);
      id_ = spawn(command, {&input, &output, &errors, &channel}, false);
    } catch (...) {
      failure = std::current_exception();
    }
  });
  if (failure)
    std::rethrow_exception(failure);
}

std::optional<Ending> Process::wait(Milliseconds timeout) {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  while (!ending_) {
    memory_shortage();
    if (int status = 0; waitpid(static_cast<pid_t>(id_), &status, WNOHANG) == id_)
      ending_ = ending_of(status, shortage_);
    else if (std::chrono::steady_clock::now() >= deadline)
      break;
    else
      std::this_thread::sleep_for(Milliseconds(2));
  }
  return ending_;
}

void Process::kill() {
  if (ending_ || id_ < 0)
    return;
  ::kill(static_cast<pid_t>(id_), SIGKILL);
  int status = 0;
  while (waitpid(static_cast<pid_t>(id_), &status, 0) < 0 && errno == EINTR) {
  }
  ending_ = ending_of(status, shortage_);
  ending_->outside_cause = shortage_;
}

std::string Process::memory_shortage() {
  // The request that fails is never seen. A driver's largest are its libraries, of about this size.
  constexpr std::size_t margin = 256;
  const auto look = [this](auto resource, std::string_view field, char flag) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
      return;
    if (const auto allowed = limit.rlim_cur >> 20U; mebibytes_in_use(id_, field) + margin > allowed)
      shortage_ = fmt::format("ran short of memory under the limit of {} MiB that ulimit -{} sets",
                              allowed, flag);
  };
  if (!ending_) {
    look(RLIMIT_AS, "VmPeak:", 'v');
    look(RLIMIT_DATA, "VmData:", 'd');
  }
  return shortage_;
}

void start_detached(const std::vector<std::string>& words) {
  Channel unused;
  const ChildEnd nothing(Stream::discard, false, unused);
  const ChildEnd inherited(Stream::inherit, false, unused);
  waitpid(spawn({.words = words}, {&nothing, &nothing, &nothing, &inherited}, true), nullptr, 0);
}

void replace_process(const std::vector<std::string>& words) {
  execv(locate(words.at(0)).c_str(), pointers(words).data());
  throw cannot_start(words[0], errno);
}

}  // namespace clsandbox
