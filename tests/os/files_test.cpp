#include <doctest/doctest.h>

#include <fstream>
#include <thread>

#include "clsandbox/failure.hpp"
#include "clsandbox/files.hpp"
#include "os/captured_output.hpp"
#include "os/paths.hpp"

using namespace clsandbox;

TEST_CASE("a file is replaced whole, and leaves no draft") {
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "é 学 x" / "a.txt";
  write_file(file, "one");
  write_file(file, "two\r\n\x1a");
  CHECK(read_file(file) == "two\r\n\x1a");
  {
    const std::ifstream editor(file);
    write_file(file, "3");
  }
  CHECK(read_file(file) == "3");
  CHECK(std::distance(fs::directory_iterator(file.parent_path()), {}) == 1);
  CHECK(can_write(file.parent_path()));
  CHECK_FALSE(can_write(folder.path() / "absent"));
  CHECK_THROWS_AS(read_file(file, 0), BadInput);
  CHECK_THROWS_AS(read_file(folder.path()), BadInput);
  CHECK_THROWS_AS(write_file(folder.path(), "x"), BadInput);
}

TEST_CASE("saves within one second are told apart") {
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "a.txt";
  for (int save = 0; save < 3; ++save) {
    const std::int64_t before = written_at(file);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    write_file(file, "same");
    CHECK(written_at(file) > before);
  }
}

TEST_CASE("captured output is capped") {
  std::string taken;
  {
    CapturedOutput output(4);
    std::fputs(std::string(200'000, 'x').c_str(), stdout);
    taken = output.take();
  }
  CHECK(taken == "xxxx\n[199996 more bytes are not shown]\n");
}
