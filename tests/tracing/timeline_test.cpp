#include "tracing/timeline.hpp"

#include <doctest/doctest.h>

using namespace clsandbox;
using doctest::Approx;

namespace {

constexpr std::int64_t ms = 1'000'000;

void add_work(Trace& trace, WorkKind kind, std::int64_t start, std::int64_t end,
              const std::string& queue = "queue 1") {
  trace.calls.push_back(
      {.number = trace.calls.size() + 1,
       .on_host = {start * ms, start * ms},
       .work =
           DeviceWork{.kind = kind, .queue = queue, .on_device = TimeSpan{start * ms, end * ms}}});
}

}  // namespace

TEST_CASE("bars are to scale, and a long idle time becomes a break") {
  Trace trace;
  add_work(trace, WorkKind::upload, 0, 2);
  add_work(trace, WorkKind::kernel, 102, 108);
  add_work(trace, WorkKind::download, 108, 110);
  const CallTimeline timeline = lay_out_timeline(trace, 0, 10);
  REQUIRE(timeline.lanes.size() == 4);
  REQUIRE(timeline.breaks.size() == 1);
  CHECK(timeline.breaks[0].milliseconds == Approx(100));
  CHECK(timeline.lanes[0].bars.at(0).place.to == Approx(0.2 * 0.97));
  CHECK(timeline.lanes[1].name == "kernel");
  CHECK(timeline.lanes[1].bars.at(0).place.from == Approx(0.2 * 0.97 + 0.03));
  CHECK(timeline.lanes[2].bars.at(0).place.to == Approx(1));
  CHECK(timeline.milliseconds == Approx(10 / 0.97));
  CHECK(lay_out_timeline(trace, 0, 2).breaks.empty());
}

TEST_CASE("each queue has its own lanes, and the latest pass starts after a pause") {
  Trace trace;
  add_work(trace, WorkKind::kernel, 0, 1);
  add_work(trace, WorkKind::kernel, 900, 904);
  add_work(trace, WorkKind::upload, 902, 904, "queue 2");
  REQUIRE(start_of_latest_pass(trace) == 1);
  const CallTimeline timeline = lay_out_timeline(trace, 1, 10);
  CHECK(timeline.lanes.at(1).name == "queue 2: upload");
  CHECK(timeline.lanes.at(1).bars.at(0).place.from == Approx(0.5));
}

TEST_CASE("work without device times is only marked") {
  Trace trace;
  CHECK(lay_out_timeline(trace, 0, 10).lanes.empty());
  trace.calls.push_back({.on_host = {5, 900}, .work = DeviceWork{.queue = "queue 1"}});
  const TimelineBar bar = lay_out_timeline(trace, 0, 10).lanes.at(0).bars.at(0);
  CHECK_FALSE(bar.timed);
  CHECK(bar.place.to == 0);
  trace.calls.push_back({.on_host = {50 * ms, 51 * ms}, .work = DeviceWork{.queue = "queue 1"}});
  CHECK(lay_out_timeline(trace, 0, 10).breaks.empty());
}
