#include "check/replay.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "check/checker.hpp"
#include "clsandbox/building_cases.hpp"
#include "clsandbox/course.hpp"
#include "support/places.hpp"

using namespace clsandbox;

TEST_CASE("a group's total is traced back through the tree to each of its inputs") {
  if (!simulator_available())
    return test::skip("Oclgrind is not installed");
  const Course course = whole_course();
  const Step& step = course.step("dot");
  const Replay replay =
      Checker(std::nullopt)
          .replay(take_snapshot(course.lesson(step.lesson).solution_file(step)), step.contract)
          .value();
  REQUIRE(replay.label == "n = 14, groups of 8");
  const std::vector<std::size_t> ancestry =
      replay.ancestry(replay.writer(2, 0, 0, replay.phases.size() - 1).value());
  const auto count = [&](std::size_t array, Touch touch) {
    return std::count_if(ancestry.begin(), ancestry.end(), [&](std::size_t i) {
      return replay.accesses[i].array == array && replay.accesses[i].touch == touch;
    });
  };
  CHECK(count(0, Touch::read) == 8);
  CHECK(count(1, Touch::read) == 8);
  CHECK(count(3, Touch::write) == 8 + 4 + 2 + 1);
}

TEST_CASE("a strided request is many thin segments, and a coalesced one a single full one") {
  if (!simulator_available())
    return test::skip("Oclgrind is not installed");
  const Contract contract{
      {"f(global const float *in, global float *out)"}, [] {
        return std::vector{ListSize{64, 64}.run(
            "f", {input("in", std::vector<float>(512)), free_output<float>("out", 64)})};
      }};
  const Snapshot source =
      snapshot_of_text("f.cl",
                       "kernel void f(global const float *in, global float *out) { int i = "
                       "get_global_id(0); out[i] = in[8 * i]; }");
  const Replay replay = Checker(std::nullopt).replay(source, contract).value();
  REQUIRE(replay.lines.size() == 2);
  for (const ReplayLine& line : replay.lines) {
    const std::vector<Segment> segments = replay.first_request(line);
    CHECK(segments.size() == (line.touch == Touch::read ? 8 : 1));
    CHECK(segments.at(0).used.count() == (line.touch == Touch::read ? 16 : 128));
    CHECK(line.segments == 2 * segments.size());
  }
}
