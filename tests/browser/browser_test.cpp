#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <iterator>

#include "browser/chromium.hpp"
#include "clsandbox/pictures.hpp"
#include "os/paths.hpp"
#include "support/places.hpp"
#include "support/running_lesson.hpp"

using namespace clsandbox;

namespace {

std::string about(int process, const std::string& file) {
  std::ifstream in("/proc/" + std::to_string(process) + "/" + file);
  return {std::istreambuf_iterator<char>(in), {}};
}

std::string variable_of(int process, const std::string& name) {
  const std::string all = '\0' + about(process, "environ");
  const std::size_t at = all.find('\0' + name + '=');
  return at == std::string::npos ? "" : all.c_str() + at + name.size() + 2;
}

/// The first bytes that come back when a WebSocket is opened with this token.
std::string greeting(const std::string& site, const std::string& token) {
  return run_to_end({.words = {"curl", "--noproxy", "*", "--no-buffer", "--max-time", "5", "-H",
                               "Connection: Upgrade", "-H", "Upgrade: websocket", "-H",
                               "Sec-WebSocket-Version: 13", "-H",
                               "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==", "--include",
                               site + "?token=" + token}},
                    test::long_wait)
      .output;
}

struct Server {
  test::RunningLesson open(std::vector<std::string> words) const {
    words.insert(words.begin(), "clsandbox");
    return {unused, folder.path() / "workspace", std::move(words)};
  }

  test::Display unused;
  TemporaryFolder folder;
};

}  // namespace

TEST_CASE_FIXTURE(Server, "a kernel is edited through the page, and gets its verdict") {
  if (!find_program("chromedriver") || !find_program("curl"))
    return test::skip("it needs Chromium, ChromeDriver and curl");
  test::RunningLesson lesson = open({"sum", "--browser"});
  const Json url = lesson.await("browser").at("url");
  CHECK(lesson.await("check").at("passed") == false);

  const test::Chromium browser;
  browser.post("window/rect", {{"width", 1100}, {"height", 800}});
  browser.post("url", {{"url", url}});
  browser.post("permissions", {{"descriptor", {{"name", "clipboard-read"}}}, {"state", "granted"}});
  REQUIRE(test::eventually([&] {
    return browser.evaluate("document.querySelector('canvas')?.width === innerWidth") == true;
  }));

  const std::string pasted =
      "// caf\u00E9 \u03BB\nkernel void sum(global const float *a, global const float *b,\n"
      "  global float *out, uint n) {\n  uint i = get_global_id(0);\n  if (i < n) out[i] = ";
  const std::string typed = "a[i] + b[i]; }";
  browser.evaluate("navigator.clipboard.writeText(" + Json(pasted).dump() + ")");
  browser.type("eav", true);
  browser.type(typed);
  browser.type("s", true);
  CHECK(lesson.await("check").at("passed") == true);
  CHECK(read_file(folder.path() / "workspace/02_buffer_sum/sum.cl") == pasted + typed);

  browser.type("ac", true);
  CHECK(test::eventually([&] {
    const std::string copied = browser.evaluate("navigator.clipboard.readText()");
    return copied.starts_with(pasted + typed);
  }));

  const std::string f12 = "\uE03C";
  browser.press({f12});
  const fs::path screenshots = folder.path() / "workspace/screenshots";
  REQUIRE(test::eventually([&] { return fs::exists(screenshots); }));
  lesson.close();
  const Picture window = load_picture(fs::directory_iterator(screenshots)->path());
  CHECK(browser.evaluate("[innerWidth, innerHeight]") == Json{window.width, window.height});
}

TEST_CASE_FIXTURE(Server, "without the secrets there is neither the screen nor the X display") {
  if (!find_program("curl"))
    return test::skip("it needs curl");
  test::RunningLesson lesson = open({"--browser"});
  const std::string url = lesson.await("browser").at("url");
  lesson.await("ready");
  const std::string site = url.substr(0, url.find('#'));
  const std::string token = url.substr(site.size() + 1);
  CHECK(greeting(site, token).find("RFB 003") != std::string::npos);
  CHECK(greeting(site, "0").find("RFB") == std::string::npos);
  CHECK(greeting(site, "").find("RFB") == std::string::npos);

  const std::vector<int> family = lesson.descendants();
  for (const int process : family)
    CHECK(about(process, "cmdline").find(token) == std::string::npos);
  const int window = *std::find_if(family.begin(), family.end(), [](int process) {
    return about(process, "comm") == "01_platforms\n";
  });
  const auto reaches_display = [&](const std::string& cookie) {
    return run_to_end({.words = {"xdotool", "getmouselocation"},
                       .environment = {{"DISPLAY", variable_of(window, "DISPLAY")},
                                       {"XAUTHORITY", cookie}}},
                      test::long_wait)
               .ending.status == 0;
  };
  CHECK(reaches_display(variable_of(window, "XAUTHORITY")));
  CHECK_FALSE(reaches_display("/dev/null"));

  // The kernel lists a listening socket as ADDRESS:PORT in hexadecimal, with no peer.
  const int port = std::stoi(site.substr(site.rfind(':') + 1));
  CHECK(about(window, "net/tcp").find(fmt::format("0100007F:{:04X} 00000000:0000", port)) !=
        std::string::npos);

  test::RunningLesson second = open({"play", "--browser", "ripples"});
  const std::string other = second.await("browser").at("url");
  CHECK_FALSE(other.starts_with(site));
  CHECK_FALSE(other.ends_with(token));
  second.await("ready");
  second.close();
  const test::Outcome taken =
      test::run_program({"02_buffer_sum", "--browser", std::to_string(port)});
  CHECK(taken.status == 2);
  CHECK(taken.errors.find("in use") != std::string::npos);
  lesson.close();
}

TEST_CASE_FIXTURE(Server, "however it is ended, no process is left") {
  for (const int signal : {SIGINT, SIGKILL}) {
    CAPTURE(signal);
    test::RunningLesson lesson = open({"demo", "why_barriers", "--browser"});
    lesson.await("ready");
    const std::vector<int> family = lesson.descendants();
    CHECK(family.size() >= 5);
    kill(static_cast<pid_t>(lesson.process().id()), signal);
    REQUIRE(lesson.process().wait(test::long_wait));
    CHECK(test::eventually(
        [&] { return std::none_of(family.begin(), family.end(), test::is_alive); }));
  }
}
