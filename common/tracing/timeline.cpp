#include "tracing/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace clsandbox {
namespace {

constexpr std::int64_t pause_nanoseconds = 200'000'000;

bool is_timed(const DeviceWork& work) {
  // The copy in clCreateBuffer has no event, and is over when the call returns.
  return work.on_device || work.queue.empty();
}

TimeSpan span_of(const HostCall& call, const DeviceWork& work) {
  if (!is_timed(work))
    return {call.on_host.start, call.on_host.start};
  return work.on_device.value_or(call.on_host);
}

bool host_waits(const HostCall& call) {
  return call.function == "clFinish" || call.function == "clWaitForEvents" ||
         (call.work && call.work->blocking);
}

/// Maps moments to places, and shortens idle gaps that would dwarf the work.
class Axis {
 public:
  explicit Axis(std::vector<TimeSpan> spans) {
    std::sort(spans.begin(), spans.end(),
              [](const TimeSpan& a, const TimeSpan& b) { return a.start < b.start; });
    whole_ = spans.front();
    std::vector<TimeSpan> gaps;
    std::int64_t idle = 0;
    for (const TimeSpan& span : spans) {
      if (span.start > whole_.end) {
        gaps.push_back({whole_.end, span.start});
        idle += span.start - whole_.end;
      }
      whole_.end = std::max(whole_.end, span.end);
    }
    const std::int64_t busy = whole_.end - whole_.start - idle;
    std::int64_t kept = busy + idle;
    for (const TimeSpan& gap : gaps) {
      if (gap.end - gap.start > std::max<std::int64_t>(busy / 3, 20'000)) {
        cut_.push_back(gap);
        kept -= gap.end - gap.start;
      }
    }
    const auto cuts = static_cast<double>(cut_.size());
    break_width_ = kept == 0 ? 1 / std::max(cuts, 1.0) : std::min(0.03, 0.4 / std::max(cuts, 1.0));
    scale_ = kept == 0 ? 0 : (1 - cuts * break_width_) / static_cast<double>(kept);
  }

  double place(std::int64_t time) const {
    time = std::clamp(time, whole_.start, whole_.end);
    double place = static_cast<double>(time - whole_.start) * scale_;
    for (const TimeSpan& gap : cut_) {
      const auto inside = static_cast<double>(std::clamp(time, gap.start, gap.end) - gap.start);
      place += inside * (break_width_ / static_cast<double>(gap.end - gap.start) - scale_);
    }
    return std::clamp(place, 0.0, 1.0);
  }
  Stretch place(TimeSpan span) const { return {place(span.start), place(span.end)}; }
  const std::vector<TimeSpan>& cut() const { return cut_; }
  double milliseconds() const { return scale_ == 0 ? 0 : 1 / scale_ / 1e6; }

 private:
  TimeSpan whole_;
  std::vector<TimeSpan> cut_;
  double break_width_ = 0, scale_ = 0;
};

std::string bar_label(const Trace& trace, const DeviceWork& work) {
  if (work.emulated)
    return work.subject + " (emulated)";
  if (work.bytes == 0)
    return work.subject;
  return fmt::format("{}, {}", subject_name(trace, work), byte_count_text(work.bytes));
}

}  // namespace

std::size_t start_of_latest_pass(const Trace& trace) {
  std::size_t start = 0, after_pause = 0;
  std::int64_t busy_until = 0;
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const HostCall& call = trace.calls[i];
    const bool follows_on = i > 0 && call.number == trace.calls[i - 1].number + 1;
    if (!follows_on || call.on_host.start - busy_until > pause_nanoseconds)
      after_pause = i;
    busy_until = std::max(busy_until, call.on_host.end);
    if (call.work)
      start = after_pause;
  }
  return start;
}

CallTimeline lay_out_timeline(const Trace& trace, std::size_t first, std::size_t most) {
  struct Shown {
    std::size_t call;
    const DeviceWork* work;
    TimeSpan span;
  };
  std::vector<Shown> shown;
  std::vector<TimeSpan> spans;
  std::set<std::string> queues;
  for (std::size_t i = trace.calls.size(); i-- > first && shown.size() < most;) {
    const std::optional<DeviceWork>& work = trace.calls[i].work;
    if (!work)
      continue;
    spans.push_back(span_of(trace.calls[i], *work));
    shown.push_back({i, &*work, spans.back()});
    if (!work->queue.empty())
      queues.insert(work->queue);
  }
  if (shown.empty())
    return {};
  std::reverse(shown.begin(), shown.end());
  const Axis axis(spans);

  std::map<std::pair<std::string, WorkKind>, TimelineLane> lanes;
  for (const Shown& each : shown) {
    const DeviceWork& work = *each.work;
    const std::string queue = queues.size() > 1 ? work.queue : "";
    TimelineLane& lane = lanes[{queue, work.kind}];
    lane.name = fmt::format("{}{}{}", queue, queue.empty() ? "" : ": ", to_string(work.kind));
    lane.kind = work.kind;
    lane.bars.push_back({each.call, axis.place(each.span), bar_label(trace, work),
                         each.span.milliseconds(), is_timed(work)});
  }
  CallTimeline timeline;
  for (auto& entry : lanes)
    timeline.lanes.push_back(std::move(entry.second));
  TimelineLane host{"host waits"};
  for (std::size_t i = shown.front().call; i < trace.calls.size(); ++i) {
    const HostCall& call = trace.calls[i];
    if (const Stretch place = axis.place(call.on_host); host_waits(call) && place.to > place.from)
      host.bars.push_back({i, place, call.function, call.on_host.milliseconds()});
  }
  timeline.lanes.push_back(std::move(host));
  // Without the driver's times, nobody knows whether the device was idle between two calls.
  if (std::none_of(shown.begin(), shown.end(),
                   [](const Shown& each) { return each.work->on_device.has_value(); }) &&
      !queues.empty())
    return timeline;
  timeline.milliseconds = axis.milliseconds();
  for (const TimeSpan& gap : axis.cut())
    timeline.breaks.push_back({axis.place(gap), gap.milliseconds()});
  return timeline;
}

}  // namespace clsandbox
