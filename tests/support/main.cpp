#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include "os/environment.hpp"
#include "support/places.hpp"

int main(int argc, char** argv) {
  using namespace clsandbox;
  // Tests leave the user's caches and workspace alone.
  const fs::path home = test::build_folder() / "test-home";
  fs::create_directories(home / "cache");
  set_environment("XDG_CACHE_HOME", (home / "cache").string());
  set_environment("XDG_DATA_HOME", (home / "data").string());
  set_environment("LOCALAPPDATA", (home / "data").string());
  return doctest::Context(argc, argv).run();
}
