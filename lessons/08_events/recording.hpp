#pragma once

#include <array>
#include <chrono>
#include <limits>

#include <clsandbox/lesson.hpp>
#include "host.hpp"

namespace events {

/// What the host and the device did in one run, in milliseconds from when this was made.
class Recording {
 public:
  enum Colour { upload, kernel, download, host_work, host_wait };
  using Span = clsandbox::Timeline::Span;

  double now() const {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_)
        .count();
  }

  /// Runs `work`, and returns how long it took.
  double host(const std::string& lane, const std::string& label, Colour colour,
              const std::function<void()>& work) {
    const double start = now();
    work();
    spans_.push_back({lane, label, start, now(), colour});
    return spans_.back().end_ms - start;
  }

  /// Adds a complete trip. The device has a clock of its own, so the first trip's upload is taken
  /// to have been queued at 0. Nothing is added if the driver does not time its commands.
  void device(const Trip& trip, const std::string& copy_lane, const std::string& kernel_lane) {
    if (!is_timed(trip))
      return;
    if (origin_ == 0)
      origin_ = moments(trip.upload).queued;
    add(trip.upload, copy_lane, "upload", upload);
    add(trip.kernel, kernel_lane, "kernel", kernel);
    add(trip.download, copy_lane, "download", download);
  }

  double since_origin(cl_ulong nanoseconds) const {
    return static_cast<std::int64_t>(nanoseconds - origin_) / 1e6;
  }
  const std::vector<Span>& spans() const { return spans_; }

  static bool is_timed(const Trip& trip) { return clsandbox::event_milliseconds(trip.kernel) > 0; }

 private:
  void add(const cl::Event& event, const std::string& lane, const char* label, Colour colour) {
    const Moments run = moments(event);
    spans_.push_back({lane, label, since_origin(run.started), since_origin(run.ended), colour});
  }

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  cl_ulong origin_ = 0;
  std::vector<Span> spans_;
};

/// A model: the same commands, each as early as it could run on a device that has one engine for
/// uploads, one for kernels and one for downloads. Each lane of `measured` is a queue. Each kind
/// of command takes its shortest measured time, which leaves out the waits for a core.
inline std::vector<Recording::Span> with_copy_engines(std::vector<Recording::Span> measured) {
  std::array<double, 3> shortest{};
  shortest.fill(std::numeric_limits<double>::infinity());
  for (const Recording::Span& span : measured)
    shortest.at(span.colour) = std::min(shortest.at(span.colour), span.end_ms - span.start_ms);

  std::map<std::string, double> queue_free;
  std::array<double, 3> engine_free{};
  for (Recording::Span& span : measured) {
    const double length = shortest.at(span.colour);
    span.start_ms = std::max(queue_free[span.lane], engine_free.at(span.colour));
    span.end_ms = queue_free[span.lane] = engine_free.at(span.colour) = span.start_ms + length;
  }
  return measured;
}

}  // namespace events
