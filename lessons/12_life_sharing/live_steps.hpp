#pragma once

// A function for each step. It sets up, and then runs host.hpp's code after each save or move of a
// control.

#include <clsandbox/lesson.hpp>
#include <optional>

#include "drawing.hpp"
#include "texture_life.hpp"

namespace lesson {

using namespace clsandbox;

inline void gl_textures(Stage& s) {
  TextureLife life(s, "generation", {.size = default_board_size(s)});
  const Table formats = life.sharing().has_gl ? texture_formats() : Table{};
  while (s.next()) {
    life.play();
    life.show();
    s.show(formats);
  }
  life.finish();
}

inline void sharing_context(Stage& s) {
  TextureLife life(s, "generation", {.size = default_board_size(s)});
  const Listing code = quote(s, "host.hpp", "gl_properties(platform())", "return {device");
  const std::string& extensions = s.device_info().extensions;
  while (s.next()) {
    life.play();
    life.show(1);
    s.show(code, {.height = 1.7});
    s.report("lists_gl_sharing", extensions.find("_gl_sharing") != std::string::npos);
  }
  life.finish();
}

inline void acquire_release(Stage& s) {
  TextureLife life(s, "generation", {.size = default_board_size(s)});
  // On a real driver the mistake is undefined, and might hang the GPU.
  std::optional<Toggle> forget;
  if (life.sharing().display == Display::emulated)
    forget.emplace(s, "forget the acquire", false);
  const Listing code = quote(s, "host.hpp", "glFinish();  // OpenGL is done", "OpenCL is done");
  while (s.next()) {
    std::optional<Note> refusal;
    try {
      life.play({.forgets_acquire = forget && *forget});
    } catch (const cl::Error& error) {
      if (!forget || !*forget || last_host_mistake().empty())
        throw;
      refusal = {fmt::format("**{}.** {}", error_name(error.err()), last_host_mistake()),
                 Tone::bad};
      s.report("display", to_string(life.sharing().display));
      s.report("refused", error_name(error.err()));
    }
    life.show(1);
    if (refusal)
      s.show(*refusal);
    s.show(code);
  }
  life.finish();
}

inline void three_paths(Stage& s) {
  const bool gpu = s.device_info().type == DeviceType::gpu;
  TextureLife life(s, "generation",
                   {.size = gpu ? BoardSize{3840, 2160} : default_board_size(s),
                    .board = "timed",
                    .most_per_frame = 1});
  Toggle tiny_groups(s, "1x1 groups", false, 'g');
  while (s.next()) {
    life.play({.group_items = tiny_groups ? 1U : 128U});
    life.show(4, false);
    life.compare_paths();
  }
  life.finish();
}

/// Each exercise has a board of its own, since a wrong kernel ruins it.
inline Binding exercise(const std::string& step) {
  return {step, [=](Stage& s) {
            TextureLife life(s, "life_image",
                             {.size = {45, 27},
                              .board = step,
                              .pattern = "glider",
                              .speed = 20,
                              .most_per_frame = 1,
                              .conway_only = true,
                              .marks_mistakes = true});
            while (s.next()) {
              life.play();
              life.show();
            }
            life.finish();
          }};
}

inline void life_families(Stage& s) {
  const Sharing sharing(s);
  const cl::CommandQueue queue(sharing.context, s.device());
  LiveProgram program(s, sharing.context);
  Toggle run(s, "run", true, ' ');
  Button restart(s, "restart", 'r');
  const Canvas canvas(s, "families");
  const BoardSize size{160, 100};
  std::optional<TextureBoard> board;
  std::uint64_t soups = 0;
  while (s.next()) {
    if (program.changed() || restart)
      board.emplace(sharing, queue, sharing.shares() ? Path::shared : Path::copied,
                    family_soup(size, ++soups));
    if (run) {
      board->run(program.kernel("life_families"), {});
      s.tick(1.0 / 30);
    }
    if (sharing.has_gl)
      s.show(s.keep<Screens>("screens").show("families", board->texture(),
                                             canvas.viewport(size.width, size.height)));
    s.show(display_note(sharing));
    s.report("display", to_string(sharing.display));
  }
}

}  // namespace lesson
