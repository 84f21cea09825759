#include "support/places.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "os/environment.hpp"
#include "os/paths.hpp"

namespace clsandbox::test {

fs::path build_folder() {
  return CLSANDBOX_BINARY_DIR;
}

fs::path program(std::string_view name) {
  return program_path(name);
}

fs::path data(std::string_view name) {
  return data_folder() / "tests" / "data" / name;
}

void skip(std::string_view reason) {
  if (environment("CI") == "true")
    FAIL_CHECK("CI may not skip a test: ", std::string(reason));
  leave_out(reason);
}

void leave_out(std::string_view reason) {
  fmt::print("SKIPPED: {}\n", reason);
}

std::optional<fs::path> samples() {
  const fs::path beside = data_folder().parent_path() / "shared" / "samples";
  const fs::path folder = environment("CLSANDBOX_SAMPLES").value_or(beside.string());
  if (fs::is_directory(folder))
    return folder;
  leave_out("the sample files are not in " + folder.string());
  return std::nullopt;
}

}  // namespace clsandbox::test
