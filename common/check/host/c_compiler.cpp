#include "check/host/c_compiler.hpp"

#include <fmt/core.h>

#include <array>

#include "clsandbox/failure.hpp"
#include "os/paths.hpp"
#include "os/system.hpp"

namespace clsandbox {
namespace {

using Words = std::vector<std::string>;

/// The headers and the loader: those in `opencl` beside the programs, or else the build's.
struct OpenclFiles {
  fs::path own = programs_folder() / "opencl";
  bool are_own = fs::is_directory(own);
  std::string headers = are_own ? (own / "include").string() : CLSANDBOX_OPENCL_HEADERS;
  std::string libraries =
      (are_own ? own : fs::path(CLSANDBOX_OPENCL_LIBRARY).parent_path()).string();
};

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

Words for_microsoft(const CBuild& build, const OpenclFiles& opencl) {
  Words words{"cl", "/nologo", "/Od", "/std:c11", "/utf-8", "/diagnostics:column"};
  // An undeclared function, a number for a pointer, and the wrong pointer are errors.
  append(words, {"/we4013", "/we4047", "/we4133", "/DCL_TARGET_OPENCL_VERSION=120"});
  if (build.sanitized)
    words.emplace_back("/fsanitize=address");
  append(words,
         {"/I" + opencl.headers, "/Tc" + build.source.string(), "/Fe" + build.executable.string(),
          "/link", "/LIBPATH:" + opencl.libraries, "OpenCL.lib"});
  if (build.uses_gl)
    append(words, {"opengl32.lib", "gdi32.lib", "user32.lib"});
  return words;
}

}  // namespace

std::string find_c_compiler() {
  for (const char* name : {"cc", "gcc", "clang"})
    if (find_program(name))
      return name;
  if (native::is_windows && find_program("cl"))
    return "cl";
  throw BadInput(
      native::is_windows
          ? "A host exercise needs a C compiler, and there is no gcc, clang or cl on PATH. Install "
            "MSYS2 from msys2.org, run pacman -S mingw-w64-ucrt-x86_64-gcc in it, and add "
            "C:\\msys64\\ucrt64\\bin to PATH. With Visual Studio, start clsandbox from its x64 "
            "Native Tools Command Prompt."
          : "A host exercise needs a C compiler, and there is no cc on PATH. Install one (Debian "
            "and Ubuntu: gcc).");
}

Words c_compiler_words(const std::string& compiler, const CBuild& build) {
  const OpenclFiles opencl;
  if (compiler == "cl")
    return for_microsoft(build, opencl);
  Words words{compiler, "-g", "-O0", "-DCL_TARGET_OPENCL_VERSION=120"};
  append(words, {"-Werror=implicit-function-declaration", "-Werror=int-conversion",
                 "-Werror=incompatible-pointer-types"});
  if (build.sanitized)
    words.emplace_back("-fsanitize=address");
  // The build's folder may be /usr/include, which must keep its place in the search.
  append(words, {"-x", "c", build.source.string(), "-o", build.executable.string(),
                 opencl.are_own ? "-isystem" : "-idirafter", opencl.headers,
                 "-L" + opencl.libraries, "-lOpenCL"});
  if (!native::is_windows)
    append(words, {"-lm", "-Xlinker", "-rpath", "-Xlinker", opencl.libraries});
  if (build.uses_gl)
    append(words, native::is_windows ? Words{"-lopengl32", "-lgdi32", "-luser32"}
                                     : Words{"-lEGL", "-lGL"});
  return words;
}

void require_development_files(std::string_view log) {
  constexpr std::array<std::array<std::string_view, 4>, 3> needs{
      {{"stdio.h", "c", "The C library's", "libc6-dev"},
       {"CL/cl.h", "OpenCL", "OpenCL's", "ocl-icd-opencl-dev"},
       {"EGL/egl.h", "EGL", "EGL's", "libegl-dev"}}};
  for (const auto& [header, library, owner, package] : needs)
    // As GCC, clang, cl, GNU ld, lld and mold say it.
    for (const std::string& words :
         {fmt::format(" {}: No such", header), fmt::format("'{}' file not found", header),
          fmt::format("'{}': No such", header), fmt::format("cannot find -l{}", library),
          fmt::format("find library -l{}", library), fmt::format("library not found: {}", library)})
      if (log.find(words) != std::string_view::npos)
        throw BadInput(fmt::format("{} development files are missing ({}).", owner,
                                   native::is_windows
                                       ? "see docs/windows.md"
                                       : fmt::format("Debian and Ubuntu: {}", package)));
  if (log.find("conflicts with target machine type 'x86'") != std::string_view::npos)
    throw BadInput(
        "This cl makes 32-bit programs. Start clsandbox from Visual Studio's x64 Native Tools "
        "Command Prompt.");
}

}  // namespace clsandbox
