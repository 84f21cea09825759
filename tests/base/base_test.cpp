#include <doctest/doctest.h>

#include <optional>

#include "base/wire.hpp"
#include "clsandbox/text.hpp"

using namespace clsandbox;

namespace {

struct Parcel {
  std::filesystem::path file;
  std::optional<std::string> present, absent;
  std::vector<std::variant<int, std::string>> parts;

  bool operator==(const Parcel&) const = default;
};

auto wired(Parcel& it) {
  return std::tie(it.file, it.present, it.absent, it.parts);
}

}  // namespace

TEST_CASE("every kind of line end splits lines") {
  CHECK(split_lines("a\r\nb\rc\n\nd") == std::vector<std::string_view>{"a", "b", "c", "", "d"});
}

TEST_CASE("a message crosses whole, and one that is cut anywhere is refused") {
  const Parcel sent{"a b/c.cl", std::string("x\0\xff", 3), std::nullopt, {7, "seven"}};
  const std::string bytes = encode(sent);
  CHECK(decode<Parcel>(bytes) == sent);
  for (std::size_t size = 0; size < bytes.size(); ++size)
    CHECK_THROWS_AS(decode<Parcel>(bytes.substr(0, size)), std::out_of_range);
}
