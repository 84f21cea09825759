#include <doctest/doctest.h>

#include <chrono>
#include <random>
#include <set>

#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"
#include "ui/editor/edited_file.hpp"

using namespace clsandbox;

namespace {

void type(EditBuffer& buffer, std::string_view text) {
  for (const char letter : text)
    buffer.insert({&letter, 1});
}

struct Desk {
  Desk() { write_file(file, "old\n"); }
  EditedFile open() const { return {file, workspace}; }

  TemporaryFolder folder;
  fs::path file = folder.path() / "a kernel é.cl", workspace = folder.path() / "workspace";
};

}  // namespace

TEST_CASE("a typed word is undone at once, and a new edit ends redo") {
  EditBuffer buffer;
  type(buffer, "int sum");
  buffer.undo();
  CHECK(buffer.text() == "int ");
  buffer.redo();
  CHECK(buffer.text() == "int sum");
  buffer.undo();
  type(buffer, "n");
  buffer.redo();
  CHECK(buffer.text() == "int n");
}

TEST_CASE("the caret moves by letters, not bytes, and keeps its column over a short line") {
  EditBuffer buffer("aé→b\n\nxyzw");
  for (int i = 0; i < 3; ++i)
    buffer.move(Motion::right, false);
  CHECK(buffer.caret() == 6);
  buffer.move(Motion::down, false);
  buffer.move(Motion::down, true);
  CHECK(buffer.selection() == "\nxyz");
  buffer.place(6, false);
  buffer.erase(Motion::left);
  CHECK(buffer.text() == "aéb\n\nxyzw");
}

TEST_CASE("new lines and Tab indent") {
  EditBuffer buffer("    if (a) {");
  buffer.move(Motion::line_end, false);
  buffer.break_line();
  type(buffer, "b;");
  CHECK(buffer.text() == "    if (a) {\n        b;");
  buffer.move(Motion::top, true);
  buffer.indent(-1);
  CHECK(buffer.text() == "if (a) {\n    b;");
  buffer.indent(1);
  CHECK(buffer.text() == "    if (a) {\n        b;");
}

TEST_CASE("pasted line ends become LF") {
  EditBuffer buffer;
  buffer.insert("a\r\nb\rc");
  CHECK(buffer.text() == "a\nb\nc");
}

TEST_CASE("any row of edits can be undone and redone, and splits no letter") {
  std::mt19937 random(7);
  const std::string start = "kernel é {\n\tx → y;\n}\n";
  const std::vector<std::string> scraps = {"a", " ", "\n", "é", "→ b", "{"};
  for (int round = 0; round < 200; ++round) {
    EditBuffer buffer(start);
    constexpr int edits = 40;
    for (int edit = 0; edit < edits; ++edit) {
      const auto motion = static_cast<Motion>(random() % 10);
      switch (random() % 7) {
        case 0:
          buffer.insert(scraps[random() % scraps.size()]);
          break;
        case 1:
          buffer.erase(motion);
          break;
        case 2:
          buffer.break_line();
          break;
        case 3:
          buffer.indent(random() % 2 == 0 ? 1 : -1);
          break;
        case 4:
          buffer.place(random() % 40, random() % 2 == 0);
          break;
        case 5:
          buffer.select_word();
          break;
        default:
          buffer.move(motion, random() % 2 == 0);
      }
      for (const std::size_t at : {buffer.caret(), buffer.anchor()}) {
        REQUIRE(at <= buffer.text().size());
        REQUIRE((buffer.text()[at] & 0xc0) != 0x80);
      }
    }
    const std::string end = buffer.text();
    for (int i = 0; i < edits; ++i)
      buffer.undo();
    REQUIRE(buffer.text() == start);
    for (int i = 0; i < edits; ++i)
      buffer.redo();
    REQUIRE(buffer.text() == end);
  }
}

TEST_CASE_FIXTURE(Desk, "a save keeps the file's line ends") {
  write_file(file,
             "\xef\xbb\xbf"
             "a\r\nb\r\n");
  EditedFile edited = open();
  CHECK(edited.buffer.text() == "a\nb\n");
  type(edited.buffer, "x\n");
  CHECK_FALSE(edited.save());
  CHECK(read_file(file) == "x\r\na\r\nb\r\n");
  edited.refresh();
  CHECK_FALSE(edited.unsaved());
}

TEST_CASE_FIXTURE(Desk, "with nothing unsaved, the editor follows an outside edit") {
  EditedFile edited = open();
  write_file(file, "outside\n");
  edited.refresh();
  CHECK(edited.buffer.text() == "outside\n");
  CHECK_FALSE(edited.in_conflict());
}

TEST_CASE_FIXTURE(Desk, "when both sides change, neither version is lost") {
  EditedFile edited = open();
  type(edited.buffer, "mine ");
  write_file(file, "outside\n");
  SUBCASE("the editor has not noticed yet") {}
  SUBCASE("it has") {
    edited.refresh();
    CHECK(edited.in_conflict());
  }
  SUBCASE("it was closed before the outside edit") {
    edited.keep_draft();
    fs::last_write_time(file, fs::last_write_time(file) + std::chrono::seconds(5));
    edited = open();
    CHECK(edited.in_conflict());
  }
  SUBCASE("it was closed after it") {
    edited.refresh();
    edited.keep_draft();
    edited = open();
    CHECK(edited.in_conflict());
  }
  SUBCASE("it was closed after it, without having noticed") {
    edited.keep_draft();
    edited = open();
    CHECK(edited.in_conflict());
  }
  const std::optional<fs::path> backup = edited.save();
  CHECK(read_file(backup.value_or("none")) == "outside\n");
  CHECK(read_file(file) == "mine old\n");
  CHECK_FALSE(EditedFile::has_draft(file, workspace));
}

TEST_CASE_FIXTURE(Desk, "taking the outside version keeps the unsaved one") {
  EditedFile edited = open();
  type(edited.buffer, "mine ");
  write_file(file, "outside\n");
  CHECK(read_file(edited.revert().value_or("none")) == "mine old\n");
  CHECK(edited.buffer.text() == "outside\n");
}

TEST_CASE_FIXTURE(Desk, "unsaved text comes back from its draft") {
  EditedFile edited = open();
  type(edited.buffer, "mine ");
  edited.keep_draft();
  CHECK(read_file(file) == "old\n");
  edited = open();
  CHECK(edited.buffer.text() == "mine old\n");
  CHECK_FALSE(edited.in_conflict());
}

TEST_CASE_FIXTURE(Desk, "a save that fails leaves the text unsaved") {
  EditedFile edited = open();
  type(edited.buffer, "mine ");
  fs::remove(file);
  fs::create_directory(file);
  CHECK_THROWS_AS(edited.save(), BadInput);
  CHECK(edited.unsaved());
}

TEST_CASE_FIXTURE(Desk, "saving does not get in the way of Undo") {
  EditedFile edited = open();
  edited.buffer.move(Motion::bottom, false);
  type(edited.buffer, "one two");
  for (const char* expected : {"old\none ", "old\none", "old\n"}) {
    CHECK_FALSE(edited.save());
    edited.refresh();
    CHECK_FALSE(edited.unsaved());
    edited.buffer.indent(-1);
    edited.buffer.undo();
    CHECK(edited.buffer.text() == expected);
  }
}

TEST_CASE_FIXTURE(Desk, "two windows on one file keep each other's drafts") {
  const auto drafts = [&] {
    std::multiset<std::string> texts;
    for (const fs::path& draft : Draft(file, workspace).all())
      texts.insert(read_file(draft));
    return texts;
  };
  EditedFile first = open(), second = open();
  type(first.buffer, "first ");
  first.keep_draft();
  SUBCASE("the second was open already") {}
  SUBCASE("it takes up the first one's draft, and undoes that") {
    second = open();
    second.buffer.undo();
  }
  second.keep_draft();
  type(second.buffer, "second ");
  second.keep_draft();
  first.keep_draft();
  CHECK(drafts() == std::multiset<std::string>{"first old\n", "second old\n"});
  CHECK(EditedFile(file, workspace, first.draft().path()).buffer.text() == "first old\n");
  CHECK(EditedFile(file, workspace, second.draft().path()).buffer.text() == "second old\n");
  second.save();
  CHECK(drafts() == std::multiset<std::string>{"first old\n"});
  CHECK(open().buffer.text() == "first old\n");
}

TEST_CASE_FIXTURE(Desk, "a draft under the name that the first release gave it is taken up") {
  write_file(
      workspace / "drafts" / ("a kernel é-" + content_hash(file.string()).substr(0, 8) + ".cl"),
      "drafted\n");
  CHECK(open().buffer.text() == "drafted\n");
}
