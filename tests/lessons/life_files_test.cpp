#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <random>

#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"
#include "os/paths.hpp"
#include "os/process.hpp"
#include "shared/life/pattern.hpp"
#include "support/places.hpp"

using namespace clsandbox;
using namespace std::string_literals;

namespace {

/// Rows of . and O, parted by slashes.
std::string drawn(const BitBoard& board) {
  std::string text;
  for (int y = 0; y < board.height(); ++y) {
    text += y == 0 ? "" : "/";
    for (int x = 0; x < board.width(); ++x)
      text += board.alive(x, y) ? 'O' : '.';
  }
  return text;
}

BitBoard classic(std::string_view name, int side) {
  const fs::path file = data_folder() / "media/patterns" / fmt::format("{}.rle", name);
  return place_pattern(read_pattern(file), {side, side});
}

/// What Golly makes of a file after some generations, read back from the RLE that it writes.
LifePattern run_in_golly(const fs::path& file, std::uint64_t last_generation) {
  const TemporaryFolder folder;
  const fs::path result = folder.path() / "result.rle";
  const Finished golly = run_to_end({.words = {"bgolly", "-m", std::to_string(last_generation),
                                               "-o", result.string(), file.string()}},
                                    Milliseconds(60000));
  REQUIRE_MESSAGE(golly.ending.status == 0, golly.errors);
  return read_pattern(result);
}

/// Without the empty margin, as Golly's RLE does not say where its cells are.
BitBoard cropped(const BitBoard& board) {
  const std::string rle = write_rle(board);
  return parse_pattern("x = 0, y = 0" + rle.substr(rle.find('\n', rle.find("rule")))).cells;
}

bool has_golly() {
  const bool found = find_program("bgolly").has_value();
  if (!found)
    test::skip("bgolly is not installed");
  return found;
}

}  // namespace

TEST_CASE("life: a rule is read in each of its spellings") {
  for (const char* text :
       {"B3/S23", "b3/s23", "23/3", "s23/b3", "S23/B3", "B3S23", "B3/23", "b3_s32", "Life", "LIFE"})
    CHECK_MESSAGE(parse_rule(text) == LifeRule{}, text);
  CHECK(rule_text(parse_rule("23/36")) == "B36/S23");
  CHECK(rule_text(parse_rule("3/23")) == "B23/S3");
  CHECK(rule_text(parse_rule("B234")) == "B234/S");
  CHECK(rule_text(parse_rule("/2")) == "B2/S");
  CHECK(rule_text(parse_rule("S012")) == "B/S012");
  for (const NamedRule& named : named_rules())
    CHECK(rule_text(parse_rule(named.name)) == named.spelling);
  for (const char* text : {"", "3", "B3/B3", "S2/S3", "B3/S23/"})
    CHECK_THROWS_AS(parse_rule(text), BadInput);
}

TEST_CASE("life: board sizes") {
  CHECK(parse_board_size("640x480") == BoardSize{640, 480});
  CHECK(parse_board_size("3X16384") == BoardSize{3, 16384});
  for (const char* text :
       {"", "64", "x", "64x", "2x64", "-5x5", "16385x3", "3x99999999999", "3x3x3"})
    CHECK_THROWS_AS(parse_board_size(text), BadInput);
}

TEST_CASE("life: the bit layout") {
  BitBoard board({33, 3});
  board.set(1, 0);
  board.set(32, 1);
  CHECK(std::vector(board.words().begin(), board.words().end()) ==
        std::vector<std::uint32_t>{2, 0, 0, 1, 0, 0});
  const BitBoard soup = random_soup({45, 70}, 1);
  const std::vector<std::uint8_t> bytes = soup.bytes();
  CHECK(BitBoard(soup.size(), bytes) == soup);
  CHECK(soup.population() == std::count(bytes.begin(), bytes.end(), 1));
  CHECK(soup.population() == doctest::Approx(45 * 35).epsilon(0.1));
  CHECK(soup != random_soup({45, 70}, 2));
  CHECK(drawn(centred(parse_pattern("3o!").cells, {5, 3})) == "...../.OOO./.....");
  CHECK_THROWS_AS(centred(soup, {44, 70}), BadInput);
}

TEST_CASE("life: the classic patterns do what they are known for") {
  CHECK(reference_life(classic("glider", 9), 36) == classic("glider", 9));
  CHECK(reference_life(classic("glider", 9), 4) != classic("glider", 9));
  CHECK(reference_life(classic("lightweight_spaceship", 20), 40) ==
        classic("lightweight_spaceship", 20));
  CHECK(reference_life(classic("pulsar", 24), 3) == classic("pulsar", 24));
  CHECK(reference_life(classic("pentadecathlon", 24), 15) == classic("pentadecathlon", 24));
  CHECK(reference_life(classic("diehard", 64), 129).population() == 2);
  CHECK(reference_life(classic("diehard", 64), 130).population() == 0);
  CHECK(reference_life(classic("gosper_glider_gun", 128), 90).population() == 36 + 15);
  CHECK(reference_life(classic("r-pentomino", 600), 1103).population() == 116);
  CHECK(reference_life(classic("acorn", 128), 100).population() == 76);
  CHECK(
      reference_life(classic("highlife_replicator", 32), 12, parse_rule("HighLife")).population() ==
      24);
}

TEST_CASE("life: a glider as people save it") {
  const std::vector<std::string> texts = {
      "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
      "\xEF\xBB\xBF#N Glider\r\n#C caf\xE9\r\nx=3,y=3,rule=23/3\r\nbob$2bo$3o!",
      "\n\n  x = 1, y = 1\rbo$2bo$3o! by $omebody, 2o\nooo",
      "bo$2bo$3o!",
      "x = 3, y = 3\n5$9bx$10by$8b3\no\n",
      "x = 3, y = 3\nb o $ 2b o $ 3o !\0"s,
      "x = 3, y = 3, rule = LifeHistory\nBA$.DC$2AE!",
      "!Name: Glider\n!\n.O\n..O\nOOO\n",
      ".*.\r\n..*\r\n***\x1A",
      "#Life 1.05\n#D Two blocks\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
      "#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
      "#D Glider\n\n#N\n#P\n.*\n..*\n***\n",
      "# Glider\n.O\n..O\nOOO\n",
      "#P -1 -1\nx = 3, y = 3\nbo$2bo$3o!",
      "0 -1\n1 0\n-1 1\n0 1\n1 1",
      "#D Glider\n1 0\n2 1\n0 2\n1 2\n2 2",
      "#Life 1.06\n0 -1\n1\t0\n-1 1\n0 1\n+1 1\n1 1",
      "#Life 1.06\n2000000001 0\n2000000002 1\n2000000000 2\n2000000001 2\n2000000002 2\n"};
  for (const std::string& text : texts) {
    CAPTURE(text);
    const LifePattern pattern = parse_pattern(text);
    CHECK(drawn(pattern.cells) == ".O./..O/OOO");
    CHECK(pattern.rule == LifeRule{});
    CHECK(!pattern.torus);
  }
}

TEST_CASE("life: what a file says beside its cells") {
  CHECK(drawn(parse_pattern("!\nO\n\n.O").cells) == "O./../.O");
  CHECK(parse_pattern("x = 0, y = 0\nb!").cells.population() == 0);
  CHECK(rule_text(parse_pattern("#r 23/36\nx = 1, y = 1\no!").rule) == "B36/S23");
  CHECK(rule_text(parse_pattern("#Life 1.05\n#R 125/36\n*").rule) == "B36/S125");
  CHECK(rule_text(parse_pattern("#R 125/36\n*").rule) == "B36/S125");
  const LifePattern pattern = parse_pattern("#CXRLE Pos=-2,0 Gen=77\nx=1,y=1,rule=Life:T5,3\no!");
  CHECK(drawn(pattern.cells) == "...../O..../.....");
  CHECK(pattern.generation == 77);
  CHECK_THROWS_WITH(place_pattern(pattern, {9, 9}), doctest::Contains("torus of 5x3"));
}

TEST_CASE("life: what cannot run is refused by name") {
  const std::map<std::string, const char*> causes = {
      {"x=1,y=1,rule=/2/3\nA!", "Generations"},
      {"x=1,y=1,rule=B2c3c/S\no!", "non-totalistic"},
      {"x=1,y=1,rule=B2/S34H\no!", "hexagonal"},
      {"x=1,y=1,rule=B2/S013V\no!", "von Neumann"},
      {"x=1,y=1,rule=R5,C0,M1,S34..58,B34..45,NM\no!", "Larger than Life"},
      {"x=1,y=1,rule=B03/S23\no!", "B0"},
      {"x=1,y=1,rule=B39/S23\no!", "eight neighbours"},
      {"x=1,y=1,rule=WireWorld\nA!", "WireWorld"},
      {"x=1,y=1,rule=B3/S23:P9,9\no!", "plane"},
      {"x=1,y=1,rule=B3/S23:K9*,9\no!", "Klein"},
      {"x=1,y=1,rule=B3/S23:T0,9\no!", "tube"},
      {"x=1,y=1,rule=B3/S23:T9+1,9\no!", "shifted"},
      {"x=1,y=1,rule=B3/S23:T99999,9\no!", "16384"},
      {"x=1,y=1,rule=B3/S23:T3,3\n4o!", "outside its torus"},
      {"x=1,y=1,rule=LifeHistory\nAF!", "boundary"},
      {"x=1,y=1\n\noB!", "Line 3"},
      {"x=1,y=1\n3 o!", "blank"},
      {"x=1,y=1\no$2", "cut short"},
      {"#N Only a name\n", "cut short"},
      {"x=1,y=1\n16385o!", "too large"},
      {"x=1,y=1\n99999999999999999999999o!", "too large"},
      {"#Life 1.06\n0 0\n0 -16384\n", "too large"},
      {"#Life 1.06\n0\n", "whole number"},
      {"#Life 1.06\n0\u00A01\n", "Line 2: column 2 holds a no-break space"},
      {"x\u00A0= 1, y = 1\no!", "no-break space"},
      {"#Life 1.06\n0 \u22121\n", "typeset minus"},
      {"[M2] (golly 2.0)\n", "macrocell"},
      {"\xFF\xFEx\0 \0"s, "UTF-16"},
      {"<html>\x1B", "\"<html>\\x1B\""},
      {" \n", "empty"}};
  for (const auto& cause : causes)
    CHECK_THROWS_WITH_AS(parse_pattern(cause.first), doctest::Contains(cause.second), BadInput);
}

TEST_CASE("life: saved boards come back, and run the same in Golly") {
  const bool golly = has_golly();
  std::mt19937 random(7);
  const TemporaryFolder folder;
  for (int round = 0; round < 40; ++round) {
    const BoardSize size{3 + static_cast<int>(random() % 150), 3 + static_cast<int>(random() % 40)};
    const LifeRule rule{static_cast<std::uint32_t>(random() & 0x1FEU),
                        static_cast<std::uint32_t>(random() & 0x1FFU)};
    const BitBoard board = reference_life(random_soup(size, random()), round);
    const std::string rle = write_rle(board, rule, round);
    CAPTURE(rle);
    const LifePattern back = parse_pattern(rle);
    CHECK(place_pattern(back, size) == board);
    CHECK(back.rule == rule);
    CHECK(back.generation == round);
    for (const std::string_view line : split_lines(rle))
      CHECK(line.size() <= 70);
    if (golly) {
      write_file(folder.path() / "board.rle", rle);
      CHECK(cropped(run_in_golly(folder.path() / "board.rle", round + 9).cells) ==
            cropped(reference_life(board, 9, rule)));
    }
  }
}

TEST_CASE("life: damaged files are read or refused, never worse") {
  const std::vector<std::string> seeds = {
      "#CXRLE Pos=-4,-3 Gen=5\nx = 3, y = 3, rule = B3/S23:T12,9\nbo$2bo2$3o!",
      "#r 23/3\nx = 3, y = 3, rule = LifeHistory\n2.A$12BC$3E!", "!Name\n.O\n\n..O\nOOO\n",
      "#Life 1.05\n#R 23/3\n#P -1 -1\n.*\n#P 7 1\n***\n", "#Life 1.06\n0 -1\n1 0\n-1 1\n"};
  const std::string letters = "0123456789-+,:=/$!#\n\r .*boxABFOPRT\0\xFF"s;
  std::mt19937 random(11);
  int read = 0;
  for (int round = 0; round < 10000; ++round) {
    std::string text = seeds[random() % seeds.size()];
    for (unsigned edits = 1 + random() % 3; edits > 0; --edits) {
      const std::size_t at = random() % text.size();
      const std::size_t removed = random() % 3;
      const std::size_t added = random() % 3;
      text.replace(at, removed, added, letters[random() % letters.size()]);
    }
    CAPTURE(text);
    LifePattern pattern;
    try {
      pattern = parse_pattern(text);
    } catch (const BadInput&) {
      continue;
    }
    ++read;
    const BitBoard board = centred(
        pattern.cells, {std::max(3, pattern.cells.width()), std::max(3, pattern.cells.height())});
    REQUIRE(parse_pattern(write_rle(board, pattern.rule)).cells == board);
  }
  CHECK(read > 2000);
}

TEST_CASE("life: public pattern files run as in Golly") {
  const std::optional<fs::path> samples = test::samples();
  if (!samples || !has_golly())
    return;
  const std::map<std::string, const char*> refused = {
      {"golly/Klein-bottle.rle", "Klein"},           {"golly/nick-gotts-1.mc", "macrocell"},
      {"golly/pulsars-in-tube.rle", "tube"},         {"golly/switch-engine-ping-pong.rle", "large"},
      {"lifewiki/briansbrainp3.rle", "Generations"}, {"lifewiki/finiteplane.rle", "plane"},
      {"lifewiki/pole3rotor.rle", "non-totalistic"}};
  // bgolly needs rule files for these names. The populations at 100 are from Golly with them.
  const std::map<std::string, std::uint64_t> by_rule_file = {
      {"golly/torus.rle", 5},
      {"lifewiki/figure8on22p36.rle", 46},
      {"lifewiki/lifehistoryexample.rle", 26}};
  for (const auto& entry : fs::recursive_directory_iterator(*samples / "life")) {
    const std::string name = entry.path().lexically_relative(*samples / "life").generic_string();
    const std::string extension = entry.path().extension().string();
    if (extension != ".rle" && extension != ".lif" && extension != ".cells" && extension != ".mc")
      continue;
    CAPTURE(name);
    if (refused.contains(name)) {
      CHECK_THROWS_WITH(read_pattern(entry.path()), doctest::Contains(refused.at(name)));
      continue;
    }
    const LifePattern pattern = read_pattern(entry.path());
    const int margin = pattern.torus ? 0 : 204;
    const BitBoard board =
        place_pattern(pattern, {pattern.cells.width() + margin, pattern.cells.height() + margin});
    const BitBoard later = reference_life(board, 100, pattern.rule);
    if (by_rule_file.contains(name))
      CHECK(later.population() == by_rule_file.at(name));
    else
      CHECK(cropped(later) == cropped(run_in_golly(entry.path(), pattern.generation + 100).cells));
  }
}
