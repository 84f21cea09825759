#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "check/checking.hpp"
#include "clsandbox/text.hpp"

using namespace clsandbox;
using test::says;

namespace {

struct Labelled {
  fs::path file;
  std::string step, expect;  ///< "pass", or kinds with | between them.
  int line = 0;
  std::string says;
  bool needs_device = false;
};

std::vector<Labelled> indexed_mistakes() {
  std::istringstream index(read_file(test::data("mistakes/index.tsv")));
  std::vector<Labelled> kernels;
  std::string row;
  for (std::getline(index, row); std::getline(index, row);) {
    std::string file, step, expect, line;
    std::istringstream(row) >> file >> step >> expect >> line;
    kernels.push_back(
        {test::data("mistakes") / file, step, expect, line == "-" ? 0 : std::stoi(line)});
  }
  return kernels;
}

/// These carry their labels in comments: see tests/data/verdicts/README.md.
std::vector<Labelled> commented_kernels() {
  const std::set<fs::path> files(fs::recursive_directory_iterator(test::data("verdicts")), {});
  std::vector<Labelled> kernels;
  for (const fs::path& file : files) {
    if (file.extension() != ".cl")
      continue;
    Labelled& kernel = kernels.emplace_back(Labelled{file, file.parent_path().filename().string()});
    const std::string text = read_file(file);
    int number = 0;
    for (const std::string_view line : split_lines(text)) {
      ++number;
      kernel.expect = line.starts_with("// expect: ") ? line.substr(11) : kernel.expect;
      kernel.says = line.starts_with("// says: ") ? line.substr(9) : kernel.says;
      kernel.line = line.ends_with("// here") ? number : kernel.line;
      kernel.needs_device = kernel.needs_device || line == "// on: device";
    }
  }
  return kernels;
}

/// Right kernels go through the device too. Wrong ones must fall on the simulator alone, as they do
/// when coursework is graded.
void check_all(const std::vector<Labelled>& kernels,
               const std::set<std::string>& lines_unknowable = {}) {
  Checker simulator(std::nullopt);
  Checker both(test::cpu());
  for (const Labelled& kernel : kernels) {
    Checker& checker = kernel.expect == "pass" || kernel.needs_device ? both : simulator;
    const Verdict verdict =
        checker.check(take_snapshot(kernel.file), test::contract_of(kernel.step)).value();
    const std::string report = describe(kernel.file.string(), verdict);
    INFO(report);
    CHECK(verdict.simulated);
    CHECK_FALSE(says(json_text(to_json(verdict.findings)), "`"));
    CHECK(verdict.passed == (kernel.expect == "pass"));
    if (verdict.passed || kernel.expect == "pass")
      continue;
    const int line = lines_unknowable.contains(kernel.file.stem().string()) ? 0 : kernel.line;
    CHECK(says(kernel.expect, to_string(verdict.findings[0].kind)));
    CHECK(says(verdict.findings[0].message, kernel.says));
    CHECK(
        std::any_of(verdict.findings.begin(), verdict.findings.end(), [&](const Finding& finding) {
          return says(kernel.expect, to_string(finding.kind)) &&
                 (line == 0 || finding.line == line);
        }));
  }
}

}  // namespace

TEST_CASE("each of the learners' mistakes gets its verdict and its line") {
  const std::vector<Labelled> kernels = indexed_mistakes();
  REQUIRE(kernels.size() == 50);
  // In these, every line does something lawful, and only the result is wrong.
  if (test::with_simulator())
    check_all(kernels, {"dimensions_swapped", "red_blue_swapped", "alpha_opaque", "texel_corner",
                        "one_scale_for_both", "wrap_by_mask", "clamps_at_edge"});
}

TEST_CASE("unusual right kernels pass, and other wrong ones are explained") {
  const std::vector<Labelled> kernels = commented_kernels();
  REQUIRE(kernels.size() > 90);
  if (test::with_simulator())
    check_all(kernels);
}
