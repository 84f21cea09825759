// The figures that the texts of lessons 03 to 06 and 08 promise, from the real executables.

#include <doctest/doctest.h>

#include "shared/levels.hpp"
#include "support/running_lesson.hpp"

using namespace clsandbox;

namespace {

/// The `result` line of a step, run headless with its solution and these NAME=VALUE controls.
Json figures_of(const std::string& lesson, const std::string& step,
                const std::vector<std::string>& settings = {}) {
  const TemporaryFolder workspace;
  std::vector<std::string> words = {
      lesson,       "--step",     step,          "--json",
      "--headless", "--solution", "--workspace", workspace.path().string()};
  for (const std::string& setting : settings)
    words.insert(words.end(), {"--set", setting});
  const test::Outcome outcome = test::run_program(words);
  REQUIRE_MESSAGE(outcome.status == 0, outcome.errors);
  const std::vector<Json> results = outcome.events("result");
  REQUIRE(results.size() == 1);
  return results.front();
}

}  // namespace

TEST_CASE("03: the C++ program finds all that it quotes, and gives lesson 02's sum") {
  CHECK(figures_of("03_work_items", "bindings")["first"] == 10);
}

TEST_CASE("03: each side of a grid is rounded up on its own") {
  const Json grid = figures_of("03_work_items", "grid", {"width=13"});
  CHECK(grid["work_items"] == 128);
  CHECK(grid["spare_items"] == 50);
}

TEST_CASE("03: compact warps wait less than long ones") {
  const double in_rows = figures_of("03_work_items", "divergence")["idle_percent"];
  const double compact =
      figures_of("03_work_items", "divergence", {"warps=8 by 4"})["idle_percent"];
  CHECK(compact > 1);
  CHECK(compact < 0.8 * in_rows);
}

TEST_CASE("04: at 8192 x 1024 the loop is off by 1.5%, and the tree by a float's last digit") {
  const Json errors = figures_of("04_dot_product", "float_error");
  // The sum of i * (N - i) is 98382635059782877184.
  CHECK(errors["exact"].get<double>() == doctest::Approx(98382635059782877184.0).epsilon(1e-15));
  CHECK(errors["loop_error"].get<double>() == doctest::Approx(0.01487).epsilon(1e-5));
  CHECK(errors["tree_error"].get<double>() < 2e-7);
}

TEST_CASE("04: passes go on until one value is left, from a size that fills no group") {
  const Json passes = figures_of("04_dot_product", "second_pass", {"n=301"});
  CHECK(passes["passes"] == 5);
  CHECK(passes["dot"] == 300 * 301 * 302 / 6);
}

TEST_CASE("05: eight plain increments in lock-step count one, and eight atomics count eight") {
  const Json counters = figures_of("05_histogram", "tickets");
  CHECK(counters["plain"] == 1);
  CHECK(counters["atomic"] == 8);
}

TEST_CASE("05: the race loses most counts in lock-step, however the cores are scheduled") {
  const Json race = figures_of("05_histogram", "lost_counts", {"millions=0"});
  CHECK(race["lost_in_lock_step"].get<int>() > race["pixels"].get<int>() / 2);
}

TEST_CASE("05: local bins lose none of two million pixels") {
  const Json bins = figures_of("05_histogram", "local_bins");
  CHECK(bins["pixels"] > 2'000'000);
  CHECK(bins["bins_right"] == true);
}

TEST_CASE("06: a scan of a million values is right through three levels") {
  CHECK(figures_of("06_prefix_sum", "across_groups", {"n=1000003", "group=256"})["wrong"] == 0);
}

TEST_CASE("06: splitting by all six bits sorts, and by five does not") {
  CHECK(figures_of("06_prefix_sum", "split", {"n=1000"})["sorted"] == true);
  CHECK(figures_of("06_prefix_sum", "split", {"n=1000", "bits=5"})["sorted"] == false);
}

TEST_CASE("08: every way of waiting gives the right roots") {
  for (const char* step : {"event_times", "non_blocking", "wait_lists", "mapping"}) {
    CAPTURE(step);
    CHECK(figures_of("08_events", step)["wrong"] == 0);
  }
  const Json uneven = figures_of("08_events", "overlap", {"chunks=7"});
  CHECK(uneven["chunks"] == 7);
  CHECK(uneven["wrong"] == 0);
}

TEST_CASE("reductions and scans end when a group holds only one work-item") {
  CHECK(figures_of("04_dot_product", "second_pass", {"group=1"})["dot"] == 680);
  CHECK(figures_of("06_prefix_sum", "across_groups", {"group=1"})["wrong"] == 0);
}

TEST_CASE("a tree's arrows follow what was added, even among equal values") {
  const Levels levels = trace_levels("", {5, 5, 5, 5}, [](const std::vector<double>& in) {
    return std::vector<double>{in[0] + in[3], in[1], in[2], in[3]};
  });
  REQUIRE(levels.rows.size() == 2);
  CHECK(levels.rows[1].values == std::vector<double>{10, 5, 5, 5});
  REQUIRE(levels.rows[1].arrows.size() == 2);
  CHECK(levels.rows[1].arrows[1].from == 3);
  CHECK(levels.rows[1].arrows[1].to == 0);
}
