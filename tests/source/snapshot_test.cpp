#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "clsandbox/failure.hpp"
#include "clsandbox/snapshot.hpp"
#include "clsandbox/text.hpp"
#include "os/system.hpp"
#include "source/build_log.hpp"

using namespace clsandbox;
using namespace std::string_literals;

namespace {

bool holds(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("a kernel as editors save it is the same kernel") {
  const std::string clean = snapshot_of_text("k.cl", "int a;\nint b;\n").hash;
  for (const std::string& saved : {"\xEF\xBB\xBFint a;\nint b;\n"s, "int a;\r\nint b;\r\n"s,
                                   "int a;\rint b;"s, "int a;\nint b;\n\0"s})
    CHECK(snapshot_of_text("k.cl", saved).hash == clean);
  CHECK_THROWS_WITH_AS(snapshot_of_text("k.cl", "\xFF\xFEi\0n\0t\0"s), doctest::Contains("UTF-16"),
                       BadInput);
  CHECK_THROWS_AS(snapshot_of_text("k.cl", std::string(max_kernel_bytes + 1, 'x')), BadInput);
}

TEST_CASE("includes are pasted in, and lines keep their origin") {
  const TemporaryFolder folder;
  const fs::path kernel = folder.path() / "a b" / "k.cl", header = folder.path() / "a b" / "é.h";
  write_file(header, "\xEF\xBB\xBF#pragma once\n#include \"é.h\"\nint inner;\n");
  write_file(kernel, "// #include \"comment.h\"\n# include \"é.h\" /* runs\non */\nint outer;\n");
  const Snapshot snapshot = take_snapshot(kernel);
  REQUIRE(snapshot.files.size() == 2);
  const std::vector<std::string_view> lines = split_lines(snapshot.text);
  const auto origin = [&](std::string_view line) {
    const SourcePlace place =
        snapshot.origin(1 + int(std::find(lines.begin(), lines.end(), line) - lines.begin()));
    return std::pair(place.file, place.line);
  };
  CHECK(origin("int inner;") == std::pair(1, 3));
  CHECK(origin("int outer;") == std::pair(0, 4));
  CHECK_FALSE(holds(without_comments(snapshot.text), "include"));
  CHECK_FALSE(holds(without_comments(snapshot.text), "on */"));

  write_file(header, "int changed;\n");
  CHECK(take_snapshot(kernel).hash != snapshot.hash);
  fs::remove(header);
  CHECK(holds(take_snapshot(kernel).text, "#error Cannot find \"é.h\""));
}

TEST_CASE("a confined kernel reads nothing outside its folder") {
  const TemporaryFolder folder;
  const fs::path own = folder.path() / "own", secret = folder.path() / "secret.h";
  write_file(secret, "int hidden;\n");
  write_file(own / "mine.h", "int mine;\n");
  if (!native::is_windows)
    fs::create_symlink(secret, own / "link.h");
  const auto text = [&](const std::string& source) {
    return snapshot_of_text(own / "k.cl", source, {.confined_to = own}).text;
  };
  CHECK(holds(text("#include \"mine.h\" // include it"), "int mine;"));
  for (const std::string& name : {"../secret.h"s, "link.h"s, "caf\xe9.h"s, secret.string()})
    CHECK(text("#include \"" + name + "\"").starts_with("#error"));
  for (const char* trick : {"%:include \"x\"", "#inc\\\nlude \"x\"", "#import \"x\"",
                            "?\?=include \"x\"", "#include_next \"x\""})
    CHECK_THROWS_AS(text(trick), BadInput);
}

TEST_CASE("any text gives a snapshot with one origin a line") {
  const char* pieces[] = {"#",  "include", "pragma once", " ",  "\"", "'", "/*",   "*/",
                          "//", "\\",      "\n",          "\r", "<",  ">", "line", "x"};
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (unsigned length = random() % 24; length > 0; --length)
      text += pieces[random() % std::size(pieces)];
    CAPTURE(text);
    const Snapshot snapshot = snapshot_of_text("/no/such/k.cl", text);
    REQUIRE(snapshot.origins.size() == split_lines(snapshot.text).size());
    REQUIRE(without_comments(text, true).size() == text.size());
  }
}

TEST_CASE("Microsoft's C compiler is understood, and so is a path with a drive") {
  for (const char* row :
       {R"(C:\My (old) work\host.c(12,5): error C2065: 'n': undeclared identifier)",
        R"(C:\My (old) work\host.c:12:5: error: 'n': undeclared identifier)"}) {
    const Diagnostic found = parse_row(row).value();
    CHECK(std::tie(found.line, found.column, found.severity, found.text) ==
          std::tuple(12, 5, "error", "'n': undeclared identifier"));
  }
}
