#include <doctest/doctest.h>

#include <thread>

#include "clsandbox/pictures.hpp"
#include "support/places.hpp"
#include "windows/wine.hpp"

using namespace clsandbox;
using namespace clsandbox::test;

namespace {

std::string add_kernel(const std::string& body) {
  return "kernel void add(global const float *a, global const float *b, global float *out)\r\n{\r\n"
         "    size_t i = get_global_id(0);\r\n    " +
         body + "\r\n}\r\n";
}

struct WineDesk {
  // Wine keeps to the display on which it started.
  WineDesk() { run_to_end({.words = {"wineserver", "--kill"}}, long_wait); }
  ~WineDesk() { run_to_end({.words = {"wineserver", "--kill"}}, long_wait); }

  RunningLesson open(const std::vector<std::string>& words) const {
    return {display, workspace, under_wine(words)};
  }
  static Json quit(RunningLesson& lesson) {
    lesson.press("ctrl+q");
    return lesson.await("result");
  }
  void photograph(const std::string& name) const {
    std::this_thread::sleep_for(Milliseconds(1500));
    const fs::path file = fs::path(environment("WINEPREFIX").value()) / ".." / (name + ".png");
    run_to_end({.words = {"import", "-display", display.name(), "-window", "root", file.string()}},
               long_wait);
  }

  Display display;
  TemporaryFolder folder;
  fs::path workspace = folder.path() / "my wörk 学";
  fs::path add = workspace / "02_buffer_sum" / "host_cycle.cl";
};

}  // namespace

TEST_CASE_FIXTURE(WineDesk, "a save goes live, and a fatal one is held") {
  RunningLesson lesson = open({"clsandbox", "02", "--step", "host_cycle", "--set", "call=15"});
  lesson.await("ready");
  write_file(add, add_kernel("out[i] = a[i] * b[i];"));
  CHECK(lesson.await("reload")["status"] == "live");
  for (const auto& fatal :
       {std::pair("out[i] = a[i] +;", "compile-error"), std::pair("out[1L << 44] = 1;", "crash"),
        std::pair("for (volatile int yes = 1; yes;) {}", "timeout")}) {
    write_file(add, add_kernel(fatal.first));
    const Json reload = lesson.await("reload");
    CHECK(reload["status"] == "held");
    CHECK(reload["findings"][0]["kind"] == fatal.second);
    photograph(fatal.second);
  }
  CHECK(quit(lesson)["first"] == 1 * 9);
}

TEST_CASE_FIXTURE(WineDesk, "a kernel that crashes only at full size restarts the lesson") {
  write_file(add, add_kernel("out[i] = 5;"));
  RunningLesson lesson = open({"02_buffer_sum", "--set", "call=15"});
  lesson.await("ready");
  write_file(add, add_kernel("out[i] = 7; if (a[i] == 10 && b[i] == 0) out[1L << 44] = 1;"));
  CHECK(lesson.await("reload")["findings"][0]["kind"] == "crash");
  lesson.await("ready");
  photograph("restarted");
  CHECK(quit(lesson)["first"] == 5);
}

TEST_CASE_FIXTURE(WineDesk, "an exercise is solved in the window's editor") {
  const fs::path file = workspace / "02_buffer_sum" / "sum.cl";
  write_file(file,
             "kernel void sum(global const float *a, global const float *b, global float *out, "
             "uint n) {\r\nuint i = get_global_id(0); // Σ ა\r\nout[i] = a[i] + b[i];\r\n}\r\n");
  RunningLesson lesson = open({"clsandbox", "sum"});
  CHECK(lesson.await("check")["passed"] == false);
  for (const char* key : {"ctrl+e", "Down", "Down"})
    lesson.press(key);
  display.xdotool({"type", "if (i < n) "});
  lesson.press("ctrl+s");
  CHECK(lesson.await("check")["passed"] == true);
  CHECK(has(read_file(file), "\nif (i < n) out[i]"));
  photograph("editor");
}

TEST_CASE_FIXTURE(WineDesk, "a dropped pattern is opened") {
  const fs::path pattern = folder.path() / "a blöck.rle", script = folder.path() / "drag.tcl";
  write_file(pattern, "x = 2, y = 2\n2o$2o!\n");
  write_file(script,
             "package require tkdnd\nwm geometry . 80x80+0+0\n"
             "tkdnd::drag_source register . DND_Files\n"
             "bind . <<DragInitCmd>> {list copy DND_Files $argv}\nupdate\nputs ready\n");
  RunningLesson lesson = open({"12_life_sharing", "--step", "acquire_release"});
  lesson.await("ready");
  Process source({.words = {"wish", script.string(), pattern.string()},
                  .environment = {{"DISPLAY", display.name()}},
                  .output = Stream::pipe});
  REQUIRE(has(source.output().read(long_wait), "ready"));
  display.xdotool({"mousemove", "40", "40", "mousedown", "1"});
  for (const char* place : {"50", "70", "300", "600", "610"})
    display.xdotool({"sleep", "0.4", "mousemove", place, place});
  display.xdotool({"sleep", "0.4", "mouseup", "1"});
  photograph("dropped");
  Json result = quit(lesson);
  CHECK(result["population"] == 4);
  CHECK(result["display"] == "copied");
}

TEST_CASE_FIXTURE(WineDesk, "at 150%, the window has one and a half times the pixels") {
  const auto set_dots_per_inch = [](const char* dots) {
    run_program({under_wine({""})[0], "reg", "add", R"(HKCU\Control Panel\Desktop)", "/f", "/v",
                 "LogPixels", "/t", "REG_DWORD", "/d", dots});
    run_to_end({.words = {"wineserver", "--wait"}}, long_wait);
  };
  set_dots_per_inch("144");
  const fs::path file = fs::path(environment("WINEPREFIX").value()) / ".." / "150.png";
  open({"clsandbox", "04", "--window", "800x440", "--screenshot", file.string()}).await("result");
  set_dots_per_inch("96");
  CHECK(load_picture(file).width == 1200);
}
