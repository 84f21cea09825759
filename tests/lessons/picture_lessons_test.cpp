// Lessons 09 and 10, through their executables.

#include <doctest/doctest.h>

#include "clsandbox/pictures.hpp"
#include "os/paths.hpp"
#include "support/running_lesson.hpp"

using namespace clsandbox;

namespace {

struct PictureLesson {
  TemporaryFolder folder;
  fs::path saved = folder.path() / "saved.png";
  Picture spheres = load_picture(data_folder() / "media" / "spheres.png");

  test::Outcome run(std::vector<std::string> words) const {
    words.insert(words.begin(), "clsandbox");
    words.insert(words.end(), {"--headless", "--json", "--workspace", folder.path().string(),
                               "--save", saved.string()});
    return test::run_program(words);
  }

  Picture result_of(const std::vector<std::string>& words) const {
    const test::Outcome outcome = run(words);
    REQUIRE_MESSAGE(outcome.status == 0, outcome.errors);
    return load_picture(saved);
  }
};

}  // namespace

TEST_CASE_FIXTURE(PictureLesson, "load_picture saves what the device read, unchanged") {
  Picture all_values{8, 8};
  for (int value = 0; value < 256; ++value)
    all_values.rgba.push_back(static_cast<std::uint8_t>(value * 7));
  const fs::path file = folder.path() / "my photo \xC3\xA9.png";
  save_picture(file, all_values);
  CHECK(result_of({"load_picture", "--image", file.string()}).rgba == all_values.rgba);
}

TEST_CASE_FIXTURE(PictureLesson, "a bad picture gives status 2 and saves nothing") {
  const fs::path half = folder.path() / "half.png";
  write_file(half, read_file(data_folder() / "media" / "spheres.png").substr(0, 40'000));
  const test::Outcome outcome = run({"load_picture", "--image", half.string()});
  CHECK(outcome.status == 2);
  CHECK(outcome.errors.find("truncated") != std::string::npos);
  CHECK_FALSE(fs::exists(saved));
}

TEST_CASE_FIXTURE(PictureLesson, "a picture wider than the device allows is scaled down") {
  const fs::path wide = folder.path() / "wide.png";
  save_picture(wide, {65'000, 8, std::vector<std::uint8_t>(4 * 65'000 * 8, 200)});
  const test::Outcome outcome = run({"load_picture", "--image", wide.string()});
  REQUIRE(outcome.status == 0);
  CHECK(outcome.errors.find("scaled down from 65000 x 8") != std::string::npos);
  const Picture small = load_picture(saved);
  CHECK(small.width < 65'000);
  CHECK(small.rgba == std::vector<std::uint8_t>(4 * small.width * small.height, 200));
}

TEST_CASE_FIXTURE(PictureLesson, "the mistakes of lesson 09 do what its text says") {
  CHECK(result_of({"row_pitch", "--set", "padding=4"}).rgba == spheres.rgba);
  // Row 100 has slipped by 100 pixels.
  const std::size_t pixel = 4 * (100 * spheres.width + 150);
  CHECK(result_of({"row_pitch"}).rgba[pixel + 4 * 100] == spheres.rgba[pixel]);

  Picture swapped =
      result_of({"channel_order", "--set", "memory=32-bit", "--set", "order=CL_BGRA"});
  for (std::size_t i = 0; i < swapped.rgba.size(); i += 4)
    std::swap(swapped.rgba[i], swapped.rgba[i + 2]);
  CHECK(swapped.rgba == spheres.rgba);
  CHECK(run({"channel_order", "--set", "order=CL_RGB"}).events("result").at(0)["accepted"] ==
        false);
}

TEST_CASE_FIXTURE(PictureLesson, "two passes along lines give the square's blur") {
  const Picture square =
      result_of({"convolve", "--set", "weights=bell blur", "--set", "blur_radius=2"});
  const Picture lines = result_of({"separable_blur", "--solution", "--set", "radius=2"});
  REQUIRE(lines.rgba.size() == square.rgba.size());
  int largest = 0;
  for (std::size_t i = 0; i < lines.rgba.size(); ++i)
    largest = std::max(largest, std::abs(lines.rgba[i] - square.rgba[i]));
  CHECK(largest <= 1);
  CHECK(lines.rgba != spheres.rgba);
}

TEST_CASE_FIXTURE(PictureLesson, "a pair without its type reads the diagonal") {
  CHECK(run({"diagonal_bug"}).events("result").at(0)["out"] ==
        "1 1 1 1 6 6 6 6 11 11 11 11 16 16 16 16");
}
