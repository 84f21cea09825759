#include "support/running_lesson.hpp"

#include <csignal>
#include <fstream>

#include "support/places.hpp"

namespace clsandbox::test {
namespace {

Command lesson_command(const Display& display, const fs::path& workspace,
                       std::vector<std::string> words,
                       std::map<std::string, std::string> environment) {
  words[0] = program(words[0]).string();
  words.insert(words.end(), {"--json", "--workspace", workspace.string()});
  environment.insert(
      {{"DISPLAY", display.name()}, {"WAYLAND_DISPLAY", ""}, {"SDL_VIDEODRIVER", ""}});
  return {.words = words, .environment = environment, .output = Stream::pipe};
}

std::string read_line(Channel& from, std::string& unread, const std::string& awaited) {
  const auto deadline = std::chrono::steady_clock::now() + long_wait;
  while (unread.find('\n') == std::string::npos) {
    if (from.ended() || std::chrono::steady_clock::now() > deadline)
      throw std::runtime_error("Waited in vain for " + awaited);
    unread += from.read(Milliseconds(1000));
  }
  std::string line = unread.substr(0, unread.find('\n'));
  unread.erase(0, line.size() + 1);
  return line;
}

/// The state and the parent of a process; an empty state if it is gone.
std::pair<std::string, int> status_of(int process) {
  std::ifstream stat("/proc/" + std::to_string(process) + "/stat");
  std::pair<std::string, int> status;
  stat.ignore(1000, ')');
  stat >> status.first >> status.second;
  return status;
}

}  // namespace

Display::Display()
    : server_({.words = {"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten",
                         "tcp", "-noreset"},
               .output = Stream::pipe,
               .errors = Stream::discard}) {
  std::string unread;
  name_ = ":" + read_line(server_.output(), unread, "Xvfb");
  // With no window manager, keys go to the window under the pointer.
  xdotool({"mousemove", "300", "100"});
}

// Asked to end, it removes its socket.
Display::~Display() {
  ::kill(static_cast<pid_t>(server_.id()), SIGTERM);
  server_.wait(Milliseconds(5000));
}

std::string Display::xdotool(std::vector<std::string> words) const {
  words.insert(words.begin(), "xdotool");
  return run_to_end({.words = words, .environment = {{"DISPLAY", name_}}}, long_wait).output;
}

RunningLesson::RunningLesson(const Display& display, const fs::path& workspace,
                             std::vector<std::string> words,
                             std::map<std::string, std::string> environment)
    : display_(display),
      process_(lesson_command(display, workspace, std::move(words), std::move(environment))) {}

Json RunningLesson::await(const std::string& event) {
  for (;;)
    if (Json line = Json::parse(read_line(process_.output(), unread_, event));
        line.at("event") == event)
      return line;
}

void RunningLesson::press(const std::string& key) const {
  display_.xdotool({"key", key});
}

Json RunningLesson::close() {
  ::kill(static_cast<pid_t>(process_.id()), SIGTERM);
  Json result = await("result");
  process_.wait(long_wait);
  return result;
}

std::vector<int> RunningLesson::descendants() const {
  std::multimap<int, int> children;
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc"))
    if (const int id = std::atoi(entry.path().filename().c_str()); id > 0)
      children.emplace(status_of(id).second, id);
  std::vector<int> family{static_cast<int>(process_.id())};
  for (std::size_t i = 0; i < family.size(); ++i)
    for (auto [child, end] = children.equal_range(family[i]); child != end; ++child)
      family.push_back(child->second);
  family.erase(family.begin());
  return family;
}

bool is_alive(int process) {
  const std::string state = status_of(process).first;
  return !state.empty() && state != "Z";
}

}  // namespace clsandbox::test
