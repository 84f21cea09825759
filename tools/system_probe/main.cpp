// Does for clsandbox doctor what could crash it. "gl" tells OpenGL's vendor and renderer, and
// "load LIBRARY" loads a driver. On failure it tells why. browser.sh has no channel, and gets the
// first words on standard output.

#include <SDL_error.h>
#include <SDL_loadso.h>

#include <cstdio>
#include <vector>

#include "base/wire.hpp"
#include "clsandbox/failure.hpp"
#include "os/channel.hpp"
#include "ui/widgets/gl_window.hpp"

using namespace clsandbox;

int main(int argc, char** argv) {
  std::optional<Channel> parent = Channel::to_parent();
  if (argc < 2) {
    std::fputs("This program is a part of clsandbox. Try: clsandbox doctor\n", stderr);
    return exit_bad_input;
  }
  const auto tell = [&](ExitStatus status, const std::vector<std::string>& words) {
    if (parent)
      parent->send(encode(words));
    else if (!words.empty())
      std::puts(words[0].c_str());
    return status;
  };
  if (argc == 3) {
    void* library = SDL_LoadObject(argv[2]);
    if (library != nullptr && SDL_LoadFunction(library, "clGetExtensionFunctionAddress") != nullptr)
      return tell(exit_fine, {});
    return tell(exit_no_device, {SDL_GetError()});
  }
  try {
    const GlWindow window("", {640, 360}, false, false);
    return tell(exit_fine, {GlWindow::vendor(), GlWindow::renderer()});
  } catch (const Failure& failure) {
    return tell(failure.status(), {failure.what()});
  }
}
