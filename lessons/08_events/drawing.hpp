#pragma once

// How the steps' results are shown. Nothing here is needed to use OpenCL.

#include <clsandbox/lesson.hpp>
#include <cmath>
#include <numeric>

#include "recording.hpp"

namespace lesson {

using namespace clsandbox;
using namespace events;

inline void show_timeline(Stage& s, const Timeline& timeline, const Trip& trip) {
  if (!timeline.spans.empty())
    s.show(timeline);
  if (!Recording::is_timed(trip))
    s.show(
        Note{"This driver does not time its commands, so the device's work cannot be drawn. "
             "Pick another device, such as PoCL's.",
             Tone::accent});
}

inline void show_round_trip(Stage& s, const Recording& run, const Trip& trip) {
  show_timeline(s, {"one round trip", run.spans()}, trip);
  const auto row = [&](const char* name, const cl::Event& event) {
    const Moments at = moments(event);
    std::vector<std::string> cells = {name};
    for (const cl_ulong moment : {at.queued, at.submitted, at.started, at.ended})
      cells.push_back(fmt::format("{:.3f}", run.since_origin(moment)));
    return cells;
  };
  if (Recording::is_timed(trip))
    s.show(Table{
        "the events' times, in ms",
        {"command", "queued", "submitted", "started", "ended"},
        {row("upload", trip.upload), row("kernel", trip.kernel), row("download", trip.download)}});
  s.show(Note{"For a clear picture, the queue is held back until all three commands are in it.",
              Tone::muted});
}

inline void show_both_ways(Stage& s, const Timeline& timeline, const Trip& trip) {
  show_timeline(s, timeline, trip);
  if (s.device_info().type == DeviceType::cpu)
    s.show(
        Note{"Here the host and the device share the same cores, so they slow each other down "
             "and little is gained. A GPU works while the CPU does.",
             Tone::muted});
}

inline void show_wrong_roots(Stage& s, std::size_t wrong, std::size_t n, bool waiting) {
  if (wrong > 0)
    s.show(Note{fmt::format("**{}** of {} roots are wrong, and no call failed.", wrong, n),
                Tone::bad});
  else if (waiting)
    s.show(Note{"All roots are right.", Tone::good});
  else
    s.show(Note{"All roots are right, by luck: this driver happened to keep the order."});
}

inline void show_copy_and_map(Stage& s, const Recording& copied, const Recording& mapped,
                              double moving, double lending) {
  Timeline timeline{"by the host's clock", copied.spans()};
  timeline.spans.insert(timeline.spans.end(), mapped.spans().begin(), mapped.spans().end());
  s.show(timeline);
  s.show(Bars{"getting the data there and back", "ms", {{"copy", moving}, {"map", lending}}},
         {.height = 0.6});
  s.show(Note{s.device_info().shares_host_memory
                  ? "This device shares the host's memory, so a map need move nothing."
                  : "This device has memory of its own, so the bytes must still cross to it.",
              Tone::muted});
}

inline void show_overlap(Stage& s, const Recording& run, const Trip& first) {
  show_timeline(s, {"measured", run.spans()}, first);
  if (s.device_info().type == DeviceType::cpu && !run.spans().empty()) {
    s.show(
        Timeline{"a model: the same commands with copy engines", with_copy_engines(run.spans())});
    s.show(
        Note{"A CPU copies and computes with the same cores, so overlap gains it little. In the "
             "model, each kind of command takes its best measured time, on an engine of its own. "
             "The Host calls tab lists the real calls.",
             Tone::muted});
  }
}

inline void show_slope(Stage& s, const Floats& signal, const Floats& out, const Floats& expected) {
  s.show(Plot{"the signal", {{"in", numbers(signal)}}}, {.height = 0.6});
  s.show(Plot{"its slope",
              {{"out", numbers(out)}, {"expected", numbers(expected), {}, Plot::Style::dashed}}});
  s.report("wrong", std::inner_product(out.begin(), out.end(), expected.begin(), 0, std::plus(),
                                       [](float a, float b) { return std::abs(a - b) > 1e-3f; }));
}

inline void show_break_even(Stage& s, const Plot::Series& host, const Plot::Series& device,
                            std::size_t wins_from) {
  s.show(Plot{"time for n square roots", {host, device}, "n", "ms", true, true});
  s.show(Note{wins_from > 0 ? fmt::format("The device wins from **n = {}** on.", wins_from)
                            : "The host still wins at the largest size. Try more rounds."});
}

}  // namespace lesson
