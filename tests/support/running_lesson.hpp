#pragma once

// Drives the real executables as a learner would: in a window, with real keys and real saves.

#include <functional>
#include <nlohmann/json.hpp>

#include "base/json_lines.hpp"
#include "os/process.hpp"

namespace clsandbox::test {

/// Long enough for a cold driver on a busy machine.
inline constexpr Milliseconds long_wait(180'000);

/// What a program of this build printed, and how it ended.
struct Outcome {
  int status = 0;
  std::string output, errors;

  /// The lines of --json with this "event". Throws if any line of the output is not JSON.
  std::vector<Json> events(const std::string& event) const;
};

/// `words` begin with the program's name, such as "clsandbox".
Outcome run_program(std::vector<std::string> words,
                    const std::map<std::string, std::string>& environment = {});

/// A virtual X server of its own.
class Display {
 public:
  Display();
  ~Display();
  const std::string& name() const { return name_; }
  /// Runs xdotool and returns what it printed.
  std::string xdotool(std::vector<std::string> words) const;

 private:
  Process server_;
  std::string name_;
};

/// A program that prints JSON lines, such as a lesson. --json and --workspace are added.
class RunningLesson {
 public:
  RunningLesson(const Display& display, const fs::path& workspace, std::vector<std::string> words,
                std::map<std::string, std::string> environment = {});

  /// The next line with this "event", skipping others. Throws if none comes.
  Json await(const std::string& event);
  /// Presses a key, in xdotool's spelling: "n", "Next", "ctrl+s".
  void press(const std::string& key) const;
  /// Asks it to close, as the desktop does at logout, and returns its `result` line.
  Json close();

  Process& process() { return process_; }
  /// Its children, their children, and so on.
  std::vector<int> descendants() const;

 private:
  const Display& display_;
  Process process_;
  std::string unread_;
};

bool is_alive(int process);

/// Whether something becomes so within `long_wait`.
bool eventually(const std::function<bool()>& is_so);

}  // namespace clsandbox::test
