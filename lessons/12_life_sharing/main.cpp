#include <cstdlib>

#include "calls/layer.hpp"
#include "clsandbox/lesson.hpp"
#include "compute/errors.hpp"
#include "texture_life.hpp"
#include "universe.hpp"
#include "vertices.hpp"

using namespace clsandbox;

namespace {

/// What this machine's OpenGL answers when it is asked for a texture of each format.
Table texture_formats() {
  const auto answer = [](GLint format, GLenum channels) -> std::string {
    const Texture texture(1, 1, nullptr);
    glGetError();
    glTexImage2D(GL_TEXTURE_2D, 0, format, 1, 1, 0, channels, GL_UNSIGNED_BYTE, nullptr);
    const GLenum error = glGetError();
    return error == GL_NO_ERROR ? "makes it" : fmt::format("refuses it: error 0x{:04X}", error);
  };
  constexpr GLenum luminance = 0x1909;  // GL_LUMINANCE is not even in the core profile's header.
  return {.header = {"format", "your OpenGL", "every OpenCL that shares"},
          .rows = {{"GL_RGBA8", answer(GL_RGBA8, GL_RGBA), "takes it"},
                   {"GL_RGB8", answer(GL_RGB8, GL_RGB), "need not take it"},
                   {"GL_LUMINANCE", answer(luminance, luminance), "need not take it"}},
          .tones = {Tone::good, Tone::plain, Tone::plain}};
}

void gl_textures(Stage& s) {
  TextureLife life(s, "generation", {.size = default_board_size(s)});
  const Table formats = life.sharing().has_gl ? texture_formats() : Table{};
  while (s.next()) {
    life.play();
    life.show();
    s.show(formats);
  }
  life.finish();
}

void sharing_context(Stage& s) {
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

void acquire_release(Stage& s) {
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
      if (!forget || !*forget || loaded_layer()->mistakes().empty())
        throw;
      refusal = {fmt::format("**{}.** {}", error_name(error.err()),
                             loaded_layer()->mistakes().back().message),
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

void three_paths(Stage& s) {
  const bool gpu = s.device_info().type == DeviceType::gpu;
  TextureLife life(s, "generation",
                   {.size = gpu ? BoardSize{3840, 2160} : default_board_size(s),
                    .board = "timed",
                    .most_per_frame = 1});
  Toggle tiny_groups(s, "1x1 groups", false, 'g');
  while (s.next()) {
    life.play({.group_items = tiny_groups ? 1U : 128U});
    life.show(2);
    life.compare_paths();
  }
  life.finish();
}

/// Each exercise has a board of its own, since a wrong kernel ruins it.
Binding exercise(const std::string& step) {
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

/// A soup whose four quarters are four families.
Picture family_soup(BoardSize size, std::uint64_t seed) {
  Picture pixels{size.width, size.height};
  const BitBoard soup = random_soup(size, seed);
  for (int y = 0; y < size.height; ++y)
    for (int x = 0; x < size.width; ++x)
      for (const bool lit : {true, 2 * x < size.width, 2 * y < size.height, true})
        pixels.rgba.push_back(lit && soup.alive(x, y) ? 255 : 0);
  return pixels;
}

void life_families(Stage& s) {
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

}  // namespace

int main(int argc, char** argv) {
  if (argc == 3 && argv[1] == trial_flag)
    return try_sharing(std::atoi(argv[2]));
  return run_lesson(argc, argv, "12_life_sharing",
                    {{"gl_textures", gl_textures},
                     {"shared_context", sharing_context},
                     {"acquire_release", acquire_release},
                     {"three_paths", three_paths},
                     exercise("life_image"),
                     exercise("texture_repeat"),
                     {"shared_vertices", shared_vertices},
                     {"life_families", life_families},
                     {"life_universe", life_universe}},
                    ExtraFlags::life_sharing);
}
