// What the checker says when a device is absent, or disagrees with the simulator.

#include "check/checking.hpp"
#include "clsandbox/snapshot.hpp"

using namespace clsandbox;

namespace {

/// A right kernel that does `harm` only on a real device, as a miscompiled one would.
Verdict as_if_miscompiled(const std::string& harm, int& announced) {
  const Snapshot source = test::sum_with(
      "if (i < n) out[i] = a[i] + b[i];\n#if !defined(__SPIR__) && !defined(__SPIR64__)\n" + harm +
      "\n#endif");
  return Checker(test::cpu())
      .check(source, test::contract_of("sum"), {.found = [&](const Verdict&) { ++announced; }})
      .value();
}

}  // namespace

TEST_CASE("a wrong result from the driver alone is not held against the learner") {
  if (!test::with_simulator())
    return;
  int announced = 0;
  const Verdict verdict = as_if_miscompiled("if (i == 2 && i < n) out[i] += 1;", announced);
  INFO(describe("sum", verdict));
  CHECK(verdict.passed);
  CHECK(verdict.simulated);
  CHECK(announced == 0);
  CHECK(test::says(verdict.caveat, "fault of the driver"));
  CHECK(test::says(verdict.caveat, "left out"));
}

TEST_CASE("a kernel that crashes the driver alone is held, and the driver is named") {
  if (!test::with_simulator())
    return;
  int announced = 0;
  const Verdict verdict = as_if_miscompiled("out[(ulong)n << 40] = 1;", announced);
  REQUIRE(verdict.findings.size() == 1);
  CHECK(verdict.held());
  CHECK(test::says(verdict.findings[0].message, "a fault in the driver"));
}

TEST_CASE("a pass says when the large cases did not run") {
  if (!test::with_simulator())
    return;
  const Verdict alone =
      Checker(std::nullopt).check(test::right_sum(), test::contract_of("sum")).value();
  CHECK(alone.passed);
  CHECK(test::says(alone.caveat, "left out, since no OpenCL device works here"));
  CHECK(Checker(test::cpu()).check(test::right_sum(), test::contract_of("sum"))->caveat.empty());
}
