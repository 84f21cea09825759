// The window under a Wayland compositor.

#include <doctest/doctest.h>

#include "clsandbox/pictures.hpp"
#include "os/paths.hpp"
#include "support/places.hpp"
#include "support/running_lesson.hpp"

using namespace clsandbox;

TEST_CASE("the window opens under Wayland, and has every pixel of a dense screen") {
  if (!find_program("weston"))
    return test::skip("Weston is not installed");
  const test::Display display;
  for (const int scale : {1, 2}) {
    CAPTURE(scale);
    const TemporaryFolder folder;
    const std::map<std::string, std::string> desktop{{"XDG_RUNTIME_DIR", folder.path().string()},
                                                     {"WAYLAND_DISPLAY", "compositor"},
                                                     {"DISPLAY", ""},
                                                     {"SDL_VIDEODRIVER", ""}};
    // A headless Weston has no keyboard, and SDL 2.26 crashes on a compositor without one.
    std::map<std::string, std::string> nested = desktop;
    nested["DISPLAY"] = display.name();
    const Process weston({.words = {"weston", "--backend=x11-backend.so", "--use-pixman",
                                    "--no-config", "--socket=compositor", "--width=1400",
                                    "--height=800", "--scale=" + std::to_string(scale)},
                          .environment = nested,
                          .output = Stream::discard,
                          .errors = Stream::discard});
    REQUIRE(test::eventually([&] { return fs::exists(folder.path() / "compositor"); }));

    const fs::path picture = test::build_folder() / ("wayland-" + std::to_string(scale) + ".png");
    const test::Outcome outcome =
        test::run_program({"04_dot_product", "--solution", "--frames", "10", "--window", "1280x720",
                           "--screenshot", picture.string()},
                          desktop);
    REQUIRE_MESSAGE(outcome.status == 0, outcome.errors);
    CHECK(load_picture(picture).width == 1280 * scale);
  }
}
