#include "coursework/case_sheet.hpp"

#include <doctest/doctest.h>

#include "check/judging/simulation.hpp"
#include "clsandbox/building_cases.hpp"
#include "clsandbox/failure.hpp"
#include "simulator/observation.hpp"

using namespace clsandbox;

namespace {

constexpr std::string_view sheet_text = R"(format 1
name blend  # a comment
kernel void blend(read_only image2d_t in, constant short *w, global float2 *out, local int *tile, int width, int height, float gain)
items width by height
input in: width by height
input w: 2 + 3 * 1 values 1 -2
output out: width by height within 1e-3
local tile: group_x * group_y + groups / 2
case width = 5, height = 3, gain = -0.5, group = 4 by 2
secret case width = 1, height = 1, gain = 2, group = 1 by 1
)";

std::string complaint(std::string_view old_text, std::string_view new_text) {
  std::string text(sheet_text);
  text.replace(text.find(old_text), old_text.size(), new_text);
  try {
    parse_case_sheet(text, "cases.txt");
  } catch (const BadInput& failure) {
    return failure.what();
  }
  return "accepted";
}

}  // namespace

TEST_CASE("a case sheet becomes launches and arguments") {
  const CaseSheet sheet = parse_case_sheet(sheet_text, "cases.txt");
  REQUIRE(sheet.cases.size() == 2);
  CHECK(sheet.cases[1].secret);
  CHECK(sheet.public_text.find("secret") == std::string::npos);
  CHECK(sheet.public_text.find("comment") == std::string::npos);
  const Case& first = sheet.cases[0];
  CHECK(first.label == "width = 5, height = 3, gain = -0.5, groups of 4×2");
  CHECK(first.launches.at(0).items == Extent{5, 3});
  CHECK(std::get<ImageArgument>(first.arguments[0].what).contents.size() == 60);
  CHECK(std::get<BufferArgument>(first.arguments[1].what).contents ==
        bytes_of<std::int16_t>({1, -2, 1, -2, 1}));
  CHECK(std::get<BufferArgument>(first.arguments[2].what).count == 30);
  CHECK(std::get<BufferArgument>(first.arguments[2].what).columns == 10);
  CHECK(std::get<LocalArgument>(first.arguments[3].what).count == 10);
  CHECK(std::get<ValueArgument>(first.arguments[6].what).bytes == bytes_of<float>({-0.5F}));

  std::vector<float> results(30, 0.5F);
  results[1] = -200;
  const Case judged = expecting(sheet, first, {{}, {}, bytes_of(results)});
  const Tolerance& tolerance =
      std::get<BufferArgument>(judged.arguments[2].what).expected.tolerance;
  CHECK(tolerance.at(0) == doctest::Approx(0.001));
  CHECK(tolerance.at(1) == doctest::Approx(0.2));
  CHECK_THROWS_AS(expecting(sheet, first, {{}, {}, {1}}), std::out_of_range);
}

TEST_CASE("a faulty case sheet gets its line and its cause") {
  const char* rows[][3] = {
      {"format 1", "format 2", "line 1: this release of clsandbox reads format 1"},
      {"format 1", "", "line 2: the file must begin with"},
      {"1e-3", "0,001", "line 7: expected the end of the line, but found \",\". Numbers take"},
      {"-0.5", "-0,5", "line 9: expected a name, but found \"5\". Numbers take"},
      {"-0.5", "\u22120.5", "line 9: column 36 holds a character that is not plain ASCII"},
      {"1 -2", "1 40000", "line 6: 40000 does not fit the type short"},
      {"width = 5", "width = 5000", "The limits are 4096 and 256"},
      {"width = 5", "width = 2.5", "a size is made of whole numbers"},
      {"groups / 2", "groups / 0", "line 8: a size comes to inf"},
      {"gain = 2, ", "", "line 10: this case gives no value to gain"},
      {"4 by 2", "8", "group = 4 by 2."},
      {"input w:", "output w:", "line 6: this does not suit w"},
      {"input w:", "input v:", "line 6: the kernel has no pointer or image named v"},
      {"float gain", "sampler_t gain", "line 3: gain has the type sampler_t"},
      {"2 + 3 * 1", "99999", "line 6: w is too large"},
      {"\ncase", "\nsecret case", "needs a line such as \"case"}};
  for (const auto& row : rows) {
    const std::string message = complaint(row[0], row[1]);
    CHECK_MESSAGE(message.find(row[2]) != std::string::npos, message);
  }
}

TEST_CASE("a mangled case sheet is refused, or gives sound cases that survive being handed out") {
  Random random(7);
  const auto place = [&](const std::string& text) {
    return static_cast<std::size_t>(random.integer(0, std::ssize(text) - 1));
  };
  const std::vector<std::string> pieces{"",
                                        "0",
                                        "9",
                                        "-",
                                        "\n",
                                        " by ",
                                        "#",
                                        "(",
                                        ")",
                                        ",",
                                        "*",
                                        " ",
                                        "1e308",
                                        "\xFF",
                                        "=",
                                        "999",
                                        std::string(1, '\0')};
  int accepted = 0;
  for (int round = 0; round < 4000; ++round) {
    std::string text(sheet_text);
    for (int edit = 0; edit <= round % 3; ++edit) {
      const std::size_t start = place(text);
      const auto length = static_cast<std::size_t>(random.integer(0, 2));
      text.replace(
          start, length,
          round % 5 == 0 ? text.substr(place(text), 9) : pieces[random.bits() % pieces.size()]);
    }
    INFO(text);
    CaseSheet sheet;
    try {
      sheet = parse_case_sheet(text, "cases.txt");
    } catch (const BadInput& failure) {
      REQUIRE(std::string_view(failure.what()).starts_with("cases.txt"));
      continue;
    }
    ++accepted;
    const Case& first = sheet.cases.at(0);
    REQUIRE(work_items(first.launches) <= 4096);
    const Case again = parse_case_sheet(sheet.public_text, "again").cases.at(0);
    REQUIRE(again.label == first.label);
    for (std::size_t i = 0; i < first.arguments.size(); ++i)
      if (const auto* buffer = std::get_if<BufferArgument>(&first.arguments[i].what);
          buffer && buffer->role == Role::input) {
        REQUIRE(buffer->contents.size() == buffer->count * size_of(buffer->type));
        REQUIRE(buffer->contents == std::get<BufferArgument>(again.arguments[i].what).contents);
      }
  }
  CHECK(accepted > 100);
}
