#pragma once

// Where a trace's uploads, kernels and downloads go on a time axis. The window and the terminal
// both draw this.

#include "tracing/trace.hpp"

namespace clsandbox {

/// A part of the axis, which runs from 0 to 1.
struct Stretch {
  double from = 0, to = 0;
};

struct TimelineBar {
  std::size_t call = 0;  ///< An index into Trace::calls.
  Stretch place;
  std::string label;
  double milliseconds = 0;
  bool timed = true;  ///< If not, the bar only marks the moment of the call.
};

struct TimelineLane {
  std::string name;
  std::optional<WorkKind> kind;  ///< Nothing for the host's lane, which shows when it waits.
  std::vector<TimelineBar> bars;
};

/// A long time in which the device did nothing, drawn short.
struct TimelineBreak {
  Stretch place;
  double milliseconds = 0;
};

struct CallTimeline {
  std::vector<TimelineLane> lanes;  ///< Empty if the device was given no work.
  std::vector<TimelineBreak> breaks;
  double milliseconds = 0;  ///< The whole axis, at the scale outside the breaks; 0 if not known.
};

/// The index of the first call after the program's last pause, of those that lead to device work.
std::size_t start_of_latest_pass(const Trace& trace);

/// Lays out the last `most` pieces of work among the calls from index `first` on.
CallTimeline lay_out_timeline(const Trace& trace, std::size_t first, std::size_t most);

}  // namespace clsandbox
