#include <doctest/doctest.h>

#include <cmath>
#include <random>

#include "clsandbox/failure.hpp"
#include "course/markdown.hpp"
#include "ui/figures/case_scene.hpp"
#include "ui/figures/scene_view.hpp"
#include "ui/widgets/gl_window.hpp"
#include "ui/widgets/glyphs.hpp"
#include "ui/widgets/number_text.hpp"

using namespace clsandbox;

TEST_CASE("numbers read as people write them") {
  CHECK(short_number(8388608) == "8388608");
  CHECK(short_number(-0.0) == "0");
  CHECK(short_number(0.1F) == "0.1");
  CHECK(short_number(12345.6) == "12346");
  CHECK(short_number(-6.2598534e18) == "-6.26e18");
  CHECK(short_number(std::nan("")) == "NaN");
  CHECK(duration_text(0.34) == "340 µs");
  CHECK(duration_text(1200) == "1.20 s");
  CHECK(tick_text(2.5e6) == "2.5M");
  CHECK(digits_to_tell_apart(1.00001, 1.00002) == 6);
  CHECK(round_ticks(-3, 47, 5) == std::vector<double>{0, 10, 20, 30, 40});
}

TEST_CASE("Markdown becomes blocks") {
  const auto blocks = parse_markdown(
      "<!-- hidden -->\n\n> **Predict.** Is `a < b`?\n\n3. one\n4. two\n\n```c sketch\nx;\n```\n\n"
      "| a | b |\n|---|---|\n| 1 | 2 |\n");
  REQUIRE(blocks.size() == 5);
  CHECK(blocks[0].quote == 1);
  CHECK(blocks[0].text[0].bold);
  CHECK(blocks[0].text[2].text == "a < b");
  CHECK(blocks[0].text[2].code);
  CHECK(blocks[2].marker == "4.");
  CHECK(blocks[3].language == "c");
  CHECK(blocks[4].rows.at(1).at(1).at(0).text == "2");
}

TEST_CASE("OpenCL C is highlighted") {
  const std::string source = "__global float4 x = f(1.5f); // if";
  const std::vector<Syntax> syntax = highlight(source);
  CHECK(syntax[0] == Syntax::keyword);
  CHECK(syntax[source.find("float4")] == Syntax::type);
  CHECK(syntax[source.find('x')] == Syntax::plain);
  CHECK(syntax[source.find("f(")] == Syntax::call);
  CHECK(syntax[source.find("f)")] == Syntax::number);
  CHECK(syntax.back() == Syntax::comment);
}

TEST_CASE("a narrow pane wraps between names, not within one") {
  const std::string text =
      "  check(status, \"clCreateCommandQueue\");\nclCreateProgramWithSource(cl.context,";
  CodeRows code;
  code.set(text, 32);
  std::vector<std::string> rows;
  for (const CodeRows::Row& row : code.rows())
    rows.push_back(text.substr(row.begin, row.end - row.begin));
  CHECK(rows == std::vector<std::string>{"  check(status, ", "\"clCreateCommandQueue\");",
                                         "clCreateProgramWithSource(", "cl.context,"});
}

TEST_CASE("wrapped rows hold every byte of any text, within the width") {
  std::mt19937 random(3);
  const std::vector<std::string> scraps = {" ",    "          ", "\n", "\t", "word", "é",
                                           "\xa0", "/*",         "\"", "\\", "#"};
  for (int round = 0; round < 500; ++round) {
    std::string text;
    for (int i = 0; i < round % 60; ++i)
      text += scraps[random() % scraps.size()];
    const int columns = 12 + static_cast<int>(random() % 30);
    CodeRows code;
    code.set(text, columns);
    std::string joined;
    for (const CodeRows::Row& row : code.rows()) {
      REQUIRE(code.column_of(row, row.end) <= columns);
      joined.append(row.first && row.line > 1 ? "\n" : "")
          .append(text, row.begin, row.end - row.begin);
    }
    REQUIRE(joined == text);
    REQUIRE(highlight(text).size() == text.size());
  }
}

TEST_CASE("rows share the height that fixed ones leave") {
  CHECK(share_height({{{50, 50}}, {{10}, 1}, {{10}, 2}}, 350) == std::vector<float>{50, 100, 200});
  CHECK(share_height({{{10, 40}}, {{10}}}, 200) == std::vector<float>{40, 160});
  CHECK(share_height({{{80}}, {{80}}}, 100) == std::vector<float>{80, 80});
}

TEST_CASE("a shrunk picture is the average, and a clear pixel hides its colour") {
  CHECK(flattened({3, 1, {0, 0, 0, 255, 200, 100, 50, 255, 9, 9, 9, 255}}, 2).rgba ==
        std::vector<std::uint8_t>{100, 50, 25, 255, 9, 9, 9, 255});
  CHECK(flattened({1, 1, {255, 0, 0, 0}}, 1).rgba == std::vector<std::uint8_t>{240, 240, 240, 255});
}

TEST_CASE("a case marks the cells that the checker calls wrong, and no others") {
  Verdict verdict;
  verdict.shown = {{"out", true, 0, 1, 0, {1.001, 5, 3}, {1, 2, 3}, {false, true, false}},
                   {"a", false, 0, 1, 0, {7}}};
  const Scene scene = scene_of_case(verdict);
  REQUIRE(scene.items.size() == 2);
  CHECK(CellsView(std::get<Cells>(scene.items[0].view)).complaint().empty());
  CHECK(CellsView(std::get<Cells>(scene.items[1].view)).complaint() ==
        "✗ 1 of 3 wrong. [1]: got 5, expected 2");
}

TEST_CASE("a wrong image tells got and expected at each pixel") {
  Verdict verdict;
  verdict.shown = {{"out",
                    true,
                    2,
                    4,
                    0,
                    {1, 0, 0, 1, 0, 0, 1, 1},
                    {1, 0, 0, 1, 1, 0, 0, 1},
                    {false, false, false, false, true, false, true, false}}};
  const Scene scene = scene_of_case(verdict);
  const auto& got = std::get<Image>(scene.items.at(0).view);
  CHECK(got.picture->rgba == std::vector<std::uint8_t>{255, 0, 0, 255, 0, 0, 255, 255});
  CHECK(got.probe(0.5, 0.5) == "1 0 0 1");
  CHECK(got.probe(1.5, 0.5) == "got 0 0 1 1\nexpected 1 0 0 1");
}

TEST_CASE("the fonts take on the letters that a text needs") {
  ImGui::CreateContext();
  Glyphs glyphs;
  glyphs.note("plain, or naïve");
  CHECK_FALSE(glyphs.are_stale());
  glyphs.note("άșệї");
  CHECK(glyphs.are_stale());
  glyphs.clear_fonts();
  CHECK_FALSE(glyphs.are_stale());
  for (const std::string_view role : {"regular", "code"}) {
    ImFont* font = glyphs.add_font(role, 16);
    unsigned char* pixels = nullptr;
    int width = 0, height = 0;
    ImGui::GetIO().Fonts->GetTexDataAsAlpha8(&pixels, &width, &height);
#if IMGUI_VERSION_NUM >= 19200
    const auto has = [&](ImWchar letter) { return font->IsGlyphInFont(letter); };
#else
    const auto has = [&](ImWchar letter) { return font->FindGlyphNoFallback(letter) != nullptr; };
#endif
    for (const char16_t letter : std::u16string_view(u"άșệї"))
      CHECK(has(letter));
  }
  ImGui::DestroyContext();
}

TEST_CASE("window sizes") {
  CHECK(parse_window_size("1024x768").height == 768);
  for (const char* bad : {"1024", "1024x", "x768", "10x10", "1024x768x2", "99999999999x768"})
    CHECK_THROWS_AS(parse_window_size(bad), BadInput);
}
