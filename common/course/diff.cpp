#include "course/diff.hpp"

#include <algorithm>
#include <cstdint>

#include "clsandbox/text.hpp"

namespace clsandbox {

std::vector<DiffLine> diff_lines(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> a = split_lines(before), b = split_lines(after);
  // common[i][j] is the length of the longest run of lines that a[i..] and b[j..] share.
  std::vector<std::vector<std::uint16_t>> common(a.size() + 1,
                                                 std::vector<std::uint16_t>(b.size() + 1));
  const auto same = [&](std::size_t i, std::size_t j) { return trimmed(a[i]) == trimmed(b[j]); };
  for (std::size_t i = a.size(); i-- > 0;)
    for (std::size_t j = b.size(); j-- > 0;)
      common[i][j] =
          same(i, j) ? common[i + 1][j + 1] + 1 : std::max(common[i + 1][j], common[i][j + 1]);

  std::vector<DiffLine> lines;
  for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    if (i < a.size() && j < b.size() && same(i, j)) {
      lines.push_back({' ', std::string(b[j++])});
      ++i;
    } else if (i < a.size() && (j == b.size() || common[i + 1][j] >= common[i][j + 1])) {
      lines.push_back({'-', std::string(a[i++])});
    } else {
      lines.push_back({'+', std::string(b[j++])});
    }
  }
  return lines;
}

}  // namespace clsandbox
