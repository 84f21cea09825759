#include <doctest/doctest.h>

#include "check/checker.hpp"
#include "clsandbox/snapshot.hpp"
#include "support/places.hpp"
#include "whole_course/chosen_steps.hpp"

using namespace clsandbox;

TEST_CASE("every demo runs without being held, and every solution passes") {
  Checker checker(choose_device(prepare_machine()));
  for (const auto& [step, shipped, solution, includes] : test::chosen_steps()) {
    const Verdict verdict = checker.check(take_snapshot(solution, includes), step.contract).value();
    const std::string report = describe(step.name, verdict);
    const bool fine = step.is_checked() ? verdict.passed : !verdict.held();
    CHECK_MESSAGE(fine, report);
    CHECK_MESSAGE(!verdict.cases.empty(), report);
    CHECK_MESSAGE(verdict.caveat.find("fault of the driver") == std::string::npos, report);
    CHECK_MESSAGE(verdict.caveat.find("would take too long") == std::string::npos, report);
    CHECK_MESSAGE(verdict.simulated == simulator_available(), report);
  }
}

TEST_CASE("every starter and bug hunt builds, and fails") {
  if (!simulator_available())
    return test::skip("some of them fail only on the simulator, and Oclgrind is missing");
  Checker checker(std::nullopt);
  for (const auto& [step, shipped, solution, includes] : test::chosen_steps()) {
    if (!step.is_checked())
      continue;
    const Verdict verdict = checker.check(take_snapshot(shipped, includes), step.contract).value();
    const std::string report = describe(step.name, verdict);
    CHECK_MESSAGE(!verdict.passed, report);
    // A bug hunt may be for a compiler's error, but a starter must give the learner a result.
    if (!verdict.passed && step.kind == StepKind::exercise)
      CHECK_MESSAGE(verdict.findings[0].kind != FindingKind::compile_error, report);
  }
}
