// No wrong mutant of a solution may pass. A mutant that does pass is run against the solution on
// data that the checker has never used; if they differ, the step's cases have a hole.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>

#include "check/checker.hpp"
#include "check/judging/simulation.hpp"
#include "clsandbox/building_cases.hpp"
#include "job/elements.hpp"
#include "support/places.hpp"
#include "whole_course/chosen_steps.hpp"
#include "whole_course/limited_mutants.hpp"
#include "whole_course/mutants.hpp"

using namespace clsandbox;

namespace {

constexpr std::size_t mutants_a_solution = 40;

/// Draws each element anew from the first `kinds` of them. A few kinds make runs and ties.
void redraw(Bytes& contents, std::size_t element_bytes, std::size_t kinds, Random& random) {
  const Bytes old = contents;
  const auto last = static_cast<std::int64_t>(std::min(kinds, old.size() / element_bytes)) - 1;
  for (std::size_t at = 0; at < old.size(); at += element_bytes)
    std::copy_n(&old[random.integer(0, last) * element_bytes], element_bytes, &contents[at]);
}

std::vector<Case> fresh_cases(const Contract& contract) {
  Random random(1);
  std::vector<Case> cases;
  for (const Case& original : contract.cases())
    for (const std::size_t kinds : {SIZE_MAX, SIZE_MAX, std::size_t{3}}) {
      if (original.device_only)
        continue;
      for (Argument& argument : cases.emplace_back(original).arguments)
        if (auto* buffer = std::get_if<BufferArgument>(&argument.what);
            buffer && buffer->role == Role::input)
          redraw(buffer->contents, size_of(buffer->type), kinds, random);
        else if (auto* image = std::get_if<ImageArgument>(&argument.what);
                 image && image->role == Role::input)
          redraw(image->contents, 4 * size_of(channel_type(image->type)), kinds, random);
    }
  return cases;
}

bool has_fault(const Ran& ran) {
  return std::any_of(ran.seen.faults.begin(), ran.seen.faults.end(), [](const Fault& fault) {
    return fault.type != FaultType::unwritten_read && fault.type != FaultType::division_by_zero;
  });
}

/// A solution's results on fresh data.
class Reference {
 public:
  Reference(Worker& worker, const Snapshot& solution, const Contract& contract)
      : simulation_(worker, {}), contract_(contract) {
    simulation_.build(solution, contract);
    for (Case& each : fresh_cases(contract))
      // Some inputs, such as offsets, make no sense when they are redrawn.
      if (Ran ran = simulation_.run(each); !has_fault(ran))
        runs_.emplace_back(std::move(each), std::move(ran));
  }

  /// The label of a case in which the mutant has a fault, or differs by a single bit.
  std::optional<std::string> tell_apart(const Snapshot& mutant) {
    simulation_.build(mutant, contract_);
    for (const auto& [each, right] : runs_)
      if (const Ran ran = simulation_.run(each); has_fault(ran) || results_differ(each, right, ran))
        return each.label;
    return runs_.empty() ? std::optional("none could be tried") : std::nullopt;
  }

 private:
  Simulation simulation_;
  const Contract& contract_;
  std::vector<std::pair<Case, Ran>> runs_;
};

/// The first finding, without waiting for the rest of the check.
std::optional<FindingKind> first_finding(Checker& checker, const Snapshot& source,
                                         const Contract& contract) {
  std::stop_source stop;
  std::optional<FindingKind> kind;
  const auto found = [&](const Verdict& verdict) {
    kind = verdict.findings.at(0).kind;
    stop.request_stop();
  };
  checker.check(source, contract, {.found = found}, stop.get_token());
  return kind;
}

/// Judges one step's mutants as the checker does, but makes the cases only once.
class Gauntlet {
 public:
  void prepare(const Contract& contract) {
    cases = contract.cases();
    small_ = large_ = {.signatures = contract.signatures, .options = contract.options};
    small_.cases = [this] { return chosen(false); };
    large_.cases = [this] { return chosen(true); };
  }

  /// The device adds the large cases, but takes too long over the build to be asked first.
  std::optional<FindingKind> judge(const Snapshot& mutant) {
    const std::optional<FindingKind> kind = first_finding(simulator_, mutant, small_);
    return kind ? kind : first_finding(with_device_, mutant, large_);
  }

  std::vector<Case> cases;

 private:
  std::vector<Case> chosen(bool device_only) const {
    std::vector<Case> some;
    std::ranges::copy_if(cases, std::back_inserter(some),
                         [&](const Case& each) { return each.device_only == device_only; });
    return some;
  }

  Checker simulator_{std::nullopt};
  Checker with_device_{choose_device(prepare_machine())};
  Contract small_, large_;
};

bool listed_as_right(const Step& step, const test::Mutant& mutant) {
  return read_file(test::data("right_mutants.tsv"))
             .find(fmt::format("\n{}\t{}\t", step.name, mutant.line)) != std::string::npos;
}

std::vector<test::Mutant> sampled(std::vector<test::Mutant> mutants) {
  Random random(mutants.size());
  while (mutants.size() > mutants_a_solution)
    mutants.erase(mutants.begin() + random.integer(0, std::ssize(mutants) - 1));
  return mutants;
}

}  // namespace

TEST_CASE("no wrong mutant of a solution passes") {
  if (!simulator_available())
    return test::skip("Oclgrind is missing");
  Gauntlet gauntlet;
  Worker worker(std::nullopt);
  int caught = 0;
  int unbuilt = 0;
  int passed = 0;
  for (const auto& [step, shipped, solution, includes] : test::chosen_steps()) {
    if (!step.is_checked())
      continue;
    const Snapshot right = take_snapshot(solution, includes);
    gauntlet.prepare(step.contract);
    std::optional<Reference> reference;
    for (const test::Mutant& mutant : sampled(test::mutants_of(right.files[0].text))) {
      const Snapshot source = snapshot_of_text(solution, mutant.text, includes);
      if (const std::optional<FindingKind> kind = gauntlet.judge(source)) {
        ++(kind == FindingKind::compile_error ? unbuilt : caught);
        continue;
      }
      ++passed;
      const std::string name = fmt::format("{}\t{}\t", step.name, mutant.line);
      if (listed_as_right(step, mutant))
        continue;
      if (!reference)
        reference.emplace(worker, right, step.contract);
      const std::optional<std::string> difference = reference->tell_apart(source);
      const std::string report = fmt::format(
          "{}passes, but fresh data tells it from the solution: {}", name, difference.value_or(""));
      CHECK_MESSAGE(!difference, report);
      if (!difference)
        fmt::print("equivalent: {}\n", name);
    }
  }
  fmt::print("{} mutants were caught, {} did not build, and {} passed\n", caught, unbuilt, passed);
  CHECK(caught > 0);
}

TEST_CASE("no mutant passes that is right for only part of the stated ranges") {
  if (!simulator_available())
    return test::skip("Oclgrind is missing");
  Gauntlet gauntlet;
  int caught = 0;
  int unbuilt = 0;
  for (const auto& [step, shipped, solution, includes] : test::chosen_steps()) {
    if (!step.is_checked())
      continue;
    gauntlet.prepare(step.contract);
    for (const test::Mutant& mutant :
         test::limited_mutants_of(read_file(solution), step, gauntlet.cases)) {
      if (listed_as_right(step, mutant))
        continue;
      const std::optional<FindingKind> kind =
          gauntlet.judge(snapshot_of_text(solution, mutant.text, includes));
      const bool ran = kind != FindingKind::compile_error && kind != FindingKind::signature;
      const std::string where = step.name + "\t" + mutant.line;
      CHECK_MESSAGE(kind.has_value(), where, "\tpasses");
      caught += kind && ran ? 1 : 0;
      unbuilt += ran ? 0 : 1;
    }
  }
  fmt::print("{} limited mutants were caught, and {} did not build\n", caught, unbuilt);
  // A narrower type can make a call ambiguous.
  CHECK(caught > 10 * unbuilt);
}
