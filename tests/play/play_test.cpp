#include <doctest/doctest.h>

#include <set>

#include "clsandbox/pictures.hpp"
#include "os/paths.hpp"
#include "support/running_lesson.hpp"

using namespace clsandbox;

namespace {

struct Playing {
  TemporaryFolder folder;
  fs::path file = folder.path() / "my kernel.cl", saved = folder.path() / "saved.png";

  test::Outcome play(std::vector<std::string> words) const {
    words.insert(words.begin(), {"clsandbox", "play", "--headless", "--json", "--workspace",
                                 (folder.path() / "workspace").string()});
    return test::run_program(words);
  }
};

}  // namespace

TEST_CASE_FIXTURE(Playing, "a course's kernel plays as it is") {
  const fs::path sum = data_folder() / "kernels" / "02_buffer_sum" / "solutions" / "sum.cl";
  CHECK(play({sum.string(), "--set", "n=5"}).events("result").at(0)["out"] == "0 2 4 6 8");
}

TEST_CASE_FIXTURE(Playing,
                  "types are the compiler's: any spelling, typedefs, doubles, structures") {
  write_file(file, R"(
      #define COUNT unsigned
      typedef double real;
      typedef struct { long int id; real half_id; } Item;
      kernel void k(global Item *out, signed step, // 0..9 = 3
                    COUNT n) {
        int i = get_global_id(0);
        if (i < n) out[i] = (Item){i * step, i * step / 2.0};
      })");
  const test::Outcome outcome = play({file.string(), "--set", "n=3"});
  REQUIRE_MESSAGE(outcome.status == 0, outcome.output, outcome.errors);
  CHECK(outcome.events("result").at(0)["out"] == "0 0 3 1.5 6 3");
}

TEST_CASE_FIXTURE(Playing, "the previous frame comes back, in a file as Windows saves it") {
  write_file(file,
             "\xEF\xBB\xBF// play: size 3x2\r\n"
             "kernel void k(read_only image2d_t previous, write_only image2d_t screen,\r\n"
             "              int more) // 0..9 = 7\r\n"
             "{ int2 at = (int2)(get_global_id(0), get_global_id(1));\r\n"
             "  write_imagef(screen, at, read_imagef(previous, at) + more / 255.0f); }\r\n");
  REQUIRE(play({file.string(), "--frames", "5", "--save", saved.string()}).status == 0);
  CHECK(load_picture(saved).rgba == std::vector<std::uint8_t>(4 * 3 * 2, 35));
}

TEST_CASE_FIXTURE(Playing, "each kernel of the gallery passes its trial and draws") {
  for (const char* name : {"n_body", "ray_marcher", "reaction_diffusion", "ripples"}) {
    CAPTURE(name);
    const test::Outcome outcome = play({name, "--frames", "2", "--save", saved.string()});
    REQUIRE_MESSAGE(outcome.status == 0, outcome.errors);
    const Picture drawn = load_picture(saved);
    CHECK(std::set(drawn.rgba.begin(), drawn.rgba.end()).size() > 50);
  }
}

TEST_CASE_FIXTURE(Playing, "parameters may change while it plays, and fatal saves are held") {
  write_file(file, "kernel void k(global int *out, int n) { out[get_global_id(0)] = n; }");
  const test::Display display;
  test::RunningLesson window(display, folder.path() / "workspace",
                             {"clsandbox-play", file.string()});
  window.await("ready");
  const auto save = [&](const char* text) {
    write_file(file, text);
    return window.await("reload");
  };

  Json reload = save("kernel void k(global int *out) { out[get_global_id(0) + 1] = 1; }");
  CHECK(reload["status"] == "held");
  CHECK(reload["findings"][0]["kind"] == "out-of-bounds");

  reload = save("\nkernel void k(float x) // 5..1\n{}");
  CHECK(reload["status"] == "held");
  CHECK(reload["findings"][0]["line"] == 2);

  reload = save(
      "// play: size 2x1\n"
      "kernel void other(global uchar4 *screen, uchar shade) // 0..200 = 90\n"
      "{ screen[get_global_id(0)] = shade; }");
  CHECK(reload["status"] == "live");
  CHECK(window.close()["milliseconds"].contains("other"));
}
