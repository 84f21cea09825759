#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "clsandbox/failure.hpp"
#include "clsandbox/pictures.hpp"
#include "os/paths.hpp"
#include "os/process.hpp"
#include "support/places.hpp"

using namespace clsandbox;
using namespace std::string_literals;

namespace {

using Pixels = std::vector<std::uint8_t>;
using Words = std::vector<std::string>;

bool have_judge() {
  if (!find_program("convert"))
    test::skip("ImageMagick's convert is not installed");
  return find_program("convert").has_value();
}

std::string convert(Words words) {
  words.insert(words.begin(), "convert");
  const Finished run = run_to_end({words}, Milliseconds(120'000));
  REQUIRE_MESSAGE(run.ending.status == 0, run.errors);
  return run.output;
}

/// The stored pixels of each file, one after the other, as ImageMagick reads them.
std::string judged(Words files) {
  files.insert(files.end(), {"-set", "colorspace", "sRGB", "-depth", "8", "rgba:-"});
  return convert(files);
}

int largest_difference(const Pixels& got, std::string_view expected) {
  REQUIRE(got.size() == expected.size());
  int largest = 0;
  for (std::size_t i = 0; i < got.size(); ++i)
    largest = std::max(largest, std::abs(got[i] - static_cast<std::uint8_t>(expected[i])));
  return largest;
}

doctest::String refusal(const fs::path& file) {
  try {
    load_picture(file);
  } catch (const BadInput& error) {
    return error.what();
  }
  return "it was loaded";
}

Picture noise(int width, int height, bool opaque) {
  std::mt19937 random(7);
  Picture picture{width, height, Pixels(4 * width * height)};
  for (std::size_t i = 0; i < picture.rgba.size(); ++i)
    picture.rgba[i] = opaque && i % 4 == 3 ? 255 : random() % 255 + 1;
  return picture;
}

struct Scratch {
  TemporaryFolder folder;

  std::string path(const std::string& name) const { return (folder.path() / name).string(); }
  std::string write(const std::string& name, const std::string& bytes) const {
    write_file(path(name), bytes);
    return path(name);
  }
  /// The picture as ImageMagick saves it under this name.
  std::string make(const std::string& name, const Picture& picture, Words options = {}) const {
    save_picture(path("source.png"), picture);
    options.insert(options.begin(), path("source.png"));
    options.push_back(path(name));
    convert(options);
    return path(name);
  }
};

}  // namespace

TEST_CASE("picture: PngSuite and the BMP suite load with an independent decoder's pixels") {
  const auto samples = test::samples();
  if (!samples || !have_judge())
    return;
  Words files;
  for (const char* suite : {"pngsuite", "bmpsuite"})
    for (const auto& entry : fs::directory_iterator(*samples / suite))
      if (const fs::path& file = entry.path(); file.stem() == "rgb32bf")
        CHECK(refusal(file) == doctest::Contains("unusual bit fields"));
      else if (file.extension() == ".png" || file.extension() == ".bmp")
        files.push_back(file.string());
  CHECK(files.size() > 180);
  const std::string expected = judged(files);
  std::size_t at = 0;
  for (const std::string& file : files) {
    CAPTURE(file);
    const Pixels got = load_picture(file).rgba;
    CHECK(largest_difference(got, expected.substr(at, got.size())) <= 1);
    at += got.size();
  }
  CHECK(at == expected.size());
}

TEST_CASE("picture: photos in all eight EXIF orientations come out upright") {
  const auto samples = test::samples();
  if (!samples || !have_judge())
    return;
  for (char digit = '1'; digit <= '8'; ++digit) {
    const fs::path file = *samples / "exif" / ("Landscape_"s + digit).append(".jpg");
    CAPTURE(file);
    const Picture photo = load_picture(file);
    CHECK(photo.width == 1800);
    CHECK(largest_difference(photo.rgba, judged({file.string(), "-auto-orient"})) <= 1);
  }
}

TEST_CASE_FIXTURE(Scratch, "picture: each kind loads right, and is refused when it is cut short") {
  if (!have_judge())
    return;
  for (const char* name : {"a.png", "a.jpg", "a.bmp", "a.gif", "a.webp", "a.tif", "a.ppm", "a.pgm",
                           "a.pbm", "a.tga"}) {
    CAPTURE(name);
    const std::string file =
        make(name, noise(67, 45, true), {"-alpha", "off", "-orient", "TopLeft"});
    CHECK(largest_difference(load_picture(file).rgba, judged({file})) <= 1);
    const std::string bytes = read_file(file);
    for (const std::size_t kept : {std::size_t{14}, bytes.size() / 2, bytes.size() * 9 / 10})
      CHECK(refusal(write(name, bytes.substr(0, kept))) == doctest::Contains("truncated"));
  }
}

TEST_CASE_FIXTURE(Scratch, "picture: what SDL2_image alone gets wrong is put right") {
  if (!have_judge())
    return;
  const Picture glass = noise(9, 5, false);
  CHECK(load_picture(make("alpha.tif", glass)).rgba == glass.rgba);

  // ImageMagick 6 and 7 differ in what they store as associated alpha, so the tag is changed here.
  std::string tinted =
      read_file(make("times.tif", {1, 1, {100, 50, 25, 128}}, {"-define", "tiff:endian=lsb"}));
  tinted.at(tinted.find("\x52\1\3\0\1\0\0\0\2"s) + 8) = 1;
  CHECK(largest_difference(load_picture(write("times.tif", tinted)).rgba, "\xC8\x64\x32\x80") <= 2);

  for (const char* turn : {"BottomRight", "LeftTop", "RightTop", "RightBottom", "LeftBottom"}) {
    const std::string file = make("turned.tif", glass, {"-orient", turn});
    CHECK(largest_difference(load_picture(file).rgba, judged({file, "-auto-orient"})) == 0);
  }

  const std::string inks = make("cmyk.jpg", noise(16, 8, true), {"-colorspace", "CMYK"});
  CHECK(largest_difference(load_picture(inks).rgba, judged({inks, "-colorspace", "sRGB"})) <= 1);
  CHECK(load_surface(inks).channels == "C M Y K");

  // Two 48-bit colours that round to the same 24 bits; only the first is transparent.
  convert({"xc:#123456789abc", "xc:#123556789abc", "+append", "-transparent", "#123456789abc",
           "-define", "png:color-type=2", "-define", "png:bit-depth=16", path("key.png")});
  REQUIRE(read_file(path("key.png")).find("tRNS") != std::string::npos);
  CHECK(load_picture(path("key.png")).rgba == Pixels{0x12, 0x56, 0x9A, 0, 0x12, 0x56, 0x9A, 255});

  const Words floats{"-define", "quantum:format=floating-point", "-depth", "32", "-compress",
                     "zip"};
  CHECK(refusal(make("float.tif", glass, floats)) == doctest::Contains("floating-point"));
  CHECK(refusal(make("film.webp", glass, {"(", "+clone", "-negate", ")"})) ==
        doctest::Contains("animated WebP"));
}

TEST_CASE_FIXTURE(Scratch, "picture: a refusal names its cause") {
  CHECK(refusal(path("missing.png")) == doctest::Contains("Cannot read"));
  CHECK(refusal(write("a.png", "")) == doctest::Contains("it is empty"));
  CHECK(refusal(write("a.png", "<!doctype html>")) == doctest::Contains("web page"));
  CHECK(refusal(write("a.jpg", "\0\0\0\x18"s + "ftypheic")) == doctest::Contains("HEIC"));
  CHECK(refusal(write("a.ppm", "P6 1 1 65535\nabcdef")) == doctest::Contains("16-bit"));
  CHECK(refusal(write("a.ppm", "P6 0 4 255\n")) == doctest::Contains("0 x 4"));
  // Only a header: the size is refused before any pixel is read.
  CHECK(refusal(write("a.png",
                      "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0u0\0\0u0\1\0\0\0\0"
                      "sum!\0\0\0\0IENDsum!"s)) ==
        doctest::Contains("too large, at 30000 x 30000"));
  CHECK(refusal(write("a.pbm", "P4 70000 1\n")) == doctest::Contains("65535 a side"));
}

TEST_CASE_FIXTURE(Scratch, "picture: saving and loading keep every byte, whatever the name says") {
  const Picture picture = noise(13, 7, false);
  for (const char* name : {"caf\xC3\xA9 one.PNG", "b.bmp"}) {
    save_picture(path(name), picture);
    const Picture back = load_picture(write("misnamed.jpg", read_file(path(name))));
    CHECK(back.width == 13);
    CHECK(back.rgba == picture.rgba);
  }
  CHECK_THROWS_AS(save_picture(path("a.docx"), picture), BadInput);
  CHECK_FALSE(fs::exists(path("a.docx")));
}

TEST_CASE_FIXTURE(Scratch, "picture: a surface shows the decoder's padded rows") {
  const Surface surface = load_surface(write("a.ppm", "P3\r\n# two rows\r\n1 2 255 1 2 3 4 5 6"));
  CHECK(surface.channels == "R G B");
  CHECK(surface.bytes_per_pixel == 3);
  REQUIRE(surface.pitch == 4);
  CHECK(surface.bytes[4] == 4);
}

TEST_CASE_FIXTURE(Scratch, "picture: a damaged header gives a whole picture or a refusal") {
  std::mt19937 random(11);
  for (const char* name : {"a.png", "a.bmp"}) {
    save_picture(path(name), noise(5, 3, false));
    const std::string whole = read_file(path(name));
    for (int round = 0; round < 40; ++round) {
      std::string bytes = whole;
      bytes[random() % 40] = static_cast<char>(random());
      try {
        const Picture picture = load_picture(write(name, bytes));
        CHECK(picture.rgba.size() == 4U * picture.width * picture.height);
      } catch (const BadInput& error) {
        CHECK(doctest::String(error.what()) == doctest::Contains(name));
      }
    }
  }
}

TEST_CASE("picture: scaling down keeps the shape, and hidden colours do not bleed") {
  const Picture wide = scaled_to_fit(noise(300, 100, true), {90, 90, 1'000'000});
  CHECK(wide.width == 90);
  CHECK(wide.height == 30);
  CHECK(scaled_to_fit(noise(400, 100, true), {999, 999, 100}).width == 20);
  CHECK(scaled_to_fit(noise(5000, 1, true), {999, 999, 10}).rgba.size() == 40);
  CHECK(scaled_to_fit({2, 1, {200, 0, 0, 255, 0, 200, 0, 0}}, {1, 1, 1}).rgba ==
        Pixels{200, 0, 0, 128});
}
