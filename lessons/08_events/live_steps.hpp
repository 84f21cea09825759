#pragma once

// A function for each step. It sets up, and then runs host.hpp's code after each save or move of a
// control.

#include <algorithm>
#include <clsandbox/lesson.hpp>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "drawing.hpp"
#include "host.hpp"
#include "recording.hpp"

namespace lesson {

using namespace clsandbox;
using namespace events;

inline void fill_squares(float* values, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i)
    values[i] = 1.0f + static_cast<float>(i % 100);
}

inline Floats squares(std::size_t count) {
  Floats values(count);
  fill_squares(values.data(), count);
  return values;
}

/// The inputs repeat after 100, so the host needs to work out only that many.
inline std::size_t count_wrong(const float* out, std::size_t count, cl_uint rounds) {
  const Floats expected = roots_on_host(squares(100), rounds);
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < count; ++i)
    wrong += !(std::abs(out[i] - expected[i % 100]) < 1e-3f);
  return wrong;
}

/// What the demos share: a queue that times its commands, and the kernel with its rounds.
struct Bench {
  Bench(Stage& s, int start_rounds)
      : context(s.device()),
        queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE),
        program(s, context),
        rounds(s, "rounds", 1, 256, start_rounds, Scale::powers_of_two),
        again(s, "run again", 'r') {}

  /// A job that has run once, on zeros, so that compiling and allocating are not in the picture.
  Job warm_job(std::size_t count, cl_mem_flags flags = 0) {
    Job job = make_job(program.kernel("roots"), count, flags);
    {
      const UnlistedCalls warm_up;
      Floats zeros(count);
      job.kernel.setArg(3, cl_uint{0});
      round_trip(queue, job, zeros.data(), zeros.data(), count, CL_TRUE);
      queue.enqueueFillBuffer(job.out, 0.0f, 0, count * sizeof(float));
      queue.finish();
    }
    job.kernel.setArg(3, static_cast<cl_uint>(int{rounds}));
    return job;
  }

  cl::Context context;
  cl::CommandQueue queue;
  LiveProgram program;
  Slider rounds;
  Button again;
};

/// Holds a queue back for as long as it lives. On a CPU, a kernel that starts at once can take the
/// core from the host in mid-call, and then enqueuing seems to last as long as the kernel.
class Gate {
 public:
  explicit Gate(const Bench& bench) {
    const UnlistedCalls only_for_the_picture;
    opened_ = cl::UserEvent(bench.context);
    const std::vector<cl::Event> wait_list = {opened_};
    bench.queue.enqueueMarkerWithWaitList(&wait_list);
  }
  ~Gate() {
    const UnlistedCalls only_for_the_picture;
    clSetUserEventStatus(opened_(), CL_COMPLETE);
    clReleaseEvent(std::exchange(opened_(), nullptr));
  }
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;

 private:
  cl::UserEvent opened_;
};

inline void event_times(Stage& s) {
  Bench bench(s, 4);
  const Slider n(s, "n", 1, 1 << 23, 1 << 20, Scale::powers_of_two);
  while (s.next()) {
    const Job job = bench.warm_job(n);
    const Floats in = squares(n);
    Floats out(n);
    Trip trip;
    std::optional<Gate> gate(std::in_place, bench);
    Recording run;
    const double asking = run.host("host", "enqueue", Recording::host_work, [&] {
      trip = round_trip(bench.queue, job, in.data(), out.data(), n, CL_FALSE);
    });
    run.host("host", "wait", Recording::host_wait, [&] {
      gate.reset();
      trip.download.wait();
    });
    run.device(trip, "queue", "queue");

    show_round_trip(s, run, trip);
    s.time("enqueuing, by the host's clock", asking);
    s.time("kernel, by its event", trip.kernel);
    s.report("wrong", count_wrong(out.data(), n, bench.rounds));
  }
}

inline void non_blocking(Stage& s) {
  constexpr std::size_t n = 1 << 20;
  Bench bench(s, 8);
  const Slider chores(s, "host work", 1, 100, 10, Scale::linear);
  while (s.next()) {
    const Job job = bench.warm_job(n);
    const Floats in = squares(n), own = squares(n / 100 * chores);
    Timeline timeline{"the same work, twice"};
    Trip trip;
    std::size_t wrong = 0;
    for (const bool blocking : {true, false}) {
      const std::string name = blocking ? "blocking" : "non-blocking";
      const std::string host = name + ": host", queue = name + ": queue";
      Floats out(n), own_roots;
      std::optional<Gate> gate;
      if (!blocking)
        gate.emplace(bench);
      Recording run;
      run.host(host, blocking ? "wait" : "enqueue", Recording::host_wait,
               [&] { trip = round_trip(bench.queue, job, in.data(), out.data(), n, blocking); });
      run.host(host, "own work", Recording::host_work, [&] {
        gate.reset();
        own_roots = roots_on_host(own, 8);
      });
      run.host(host, "wait", Recording::host_wait, [&] { trip.download.wait(); });
      s.time(name, run.now());
      run.device(trip, queue, queue);
      timeline.spans.insert(timeline.spans.end(), run.spans().begin(), run.spans().end());
      wrong +=
          count_wrong(out.data(), n, bench.rounds) + count_wrong(own_roots.data(), own.size(), 8);
    }
    show_both_ways(s, timeline, trip);
    s.report("wrong", wrong);
  }
}

inline void wait_lists(Stage& s) {
  constexpr std::size_t n = 1 << 20;
  Bench bench(s, 8);
  const cl::CommandQueue copies(bench.context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  const Toggle waiting(s, "wait lists", true, 'w');
  while (s.next()) {
    const Job job = bench.warm_job(n);
    const Floats in = squares(n);
    Floats out(n);
    Recording run;
    const Trip trip = across_queues(copies, bench.queue, job, in, out, waiting);
    run.device(trip, "copies", "kernels");

    show_timeline(s, {"two queues", run.spans()}, trip);
    const std::size_t wrong = count_wrong(out.data(), n, bench.rounds);
    show_wrong_roots(s, wrong, n, waiting);
    s.show(quote(s, "host.hpp", "wait_list = {trip.upload}", "&wait_list, &trip.download"));
    s.report("wrong", wrong);
  }
}

inline void mapping(Stage& s) {
  Bench bench(s, 1);
  const Slider n(s, "n", 1, 1 << 24, 1 << 21, Scale::powers_of_two);
  while (s.next()) {
    const std::size_t bytes = n * sizeof(float);
    const Job plain = bench.warm_job(n), mappable = bench.warm_job(n, CL_MEM_ALLOC_HOST_PTR);
    Floats values(n);
    std::size_t wrong = 0;
    const auto fill = [&](Recording& run, const char* lane, float* in) {
      return run.host(lane, "fill", Recording::host_work, [&] { fill_squares(in, n); });
    };
    const auto compute = [&](Recording& run, const char* lane, const Job& job) {
      return run.host(lane, "kernel", Recording::kernel,
                      [&] { launch(bench.queue, job, n).wait(); });
    };
    const auto use = [&](Recording& run, const char* lane, const float* out) {
      return run.host(lane, "use", Recording::host_work,
                      [&] { wrong += count_wrong(out, n, bench.rounds); });
    };

    Recording copied;
    fill(copied, "copy", values.data());
    double moving = copied.host("copy", "upload", Recording::upload, [&] {
      bench.queue.enqueueWriteBuffer(plain.in, CL_TRUE, 0, bytes, values.data());
    });
    compute(copied, "copy", plain);
    moving += copied.host("copy", "download", Recording::download, [&] {
      bench.queue.enqueueReadBuffer(plain.out, CL_TRUE, 0, bytes, values.data());
    });
    use(copied, "copy", values.data());

    Recording mapped;
    double busy = 0;
    with_mapped(bench.queue, mappable.in, CL_MAP_WRITE_INVALIDATE_REGION,
                [&](float* in) { busy += fill(mapped, "map", in); });
    bench.queue.finish();
    busy += compute(mapped, "map", mappable);
    with_mapped(bench.queue, mappable.out, CL_MAP_READ,
                [&](const float* out) { busy += use(mapped, "map", out); });
    bench.queue.finish();
    const double lending = mapped.now() - busy;

    show_copy_and_map(s, copied, mapped, moving, lending);
    s.report("wrong", wrong);
  }
}

inline void overlap(Stage& s) {
  constexpr std::size_t n = 1 << 22;
  Bench bench(s, 1);
  const cl::CommandQueue second(bench.context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  const Slider chunks(s, "chunks", 1, 32, 4, Scale::linear);
  const Toggle both(s, "two queues", true, 'q');
  while (s.next()) {
    const std::size_t length = (n + chunks - 1) / chunks;
    std::vector<cl::CommandQueue> queues = {bench.queue};
    std::vector<Job> jobs = {bench.warm_job(length)};
    if (both) {
      queues.push_back(second);
      jobs.push_back(bench.warm_job(length));
    }
    const Floats in = squares(n);
    Floats out(n);
    Recording run;
    const std::vector<Trip> trips = in_chunks(queues, jobs, in, out, length);
    s.time("all chunks", run.now());
    for (std::size_t chunk = 0; chunk < trips.size(); ++chunk) {
      const std::string lane = fmt::format("queue {}", chunk % queues.size() + 1);
      run.device(trips[chunk], lane, lane);
    }

    show_overlap(s, run, trips.front());
    s.report("chunks", trips.size());
    s.report("wrong", count_wrong(out.data(), n, bench.rounds));
  }
}

inline void seam_bug(Stage& s) {
  constexpr std::size_t n = 240;
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device());
  LiveProgram program(s, context);
  const Slider chunks(s, "chunks", 1, 16, 5);
  // The signal, with one more value at each end.
  Floats signal(n + 2), expected(n);
  for (std::size_t i = 0; i < signal.size(); ++i)
    signal[i] = 100 * std::sin(static_cast<float>(i) / 16);
  for (std::size_t i = 0; i < n; ++i)
    expected[i] = 0.5f * (signal[i + 2] - signal[i]);
  while (s.next()) {
    const std::size_t chunk = (n + chunks - 1) / chunks;
    const Job job = make_job(program.kernel("slope"), chunk + 2);
    Floats out(n);
    for (std::size_t first = 0; first < n; first += chunk) {
      const std::size_t count = std::min(chunk, n - first);
      queue.enqueueWriteBuffer(job.in, CL_FALSE, 0, (count + 2) * sizeof(float), &signal[first]);
      launch(queue, job, count);
      queue.enqueueReadBuffer(job.out, CL_TRUE, 0, count * sizeof(float), &out[first]);
    }
    show_slope(s, signal, out, expected);
  }
}

inline double best_of_three(const std::function<void()>& work) {
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < 3; ++run) {
    const Recording clock;
    work();
    best = std::min(best, clock.now());
  }
  return best;
}

inline void break_even(Stage& s) {
  Bench bench(s, 16);
  while (s.next()) {
    Plot::Series host{"host, one core"}, device{"device, with both copies"};
    std::size_t wins_from = 0, wrong = 0;
    // The largest size is about the same work for any number of rounds.
    for (std::size_t n = 4; n * bench.rounds <= 1 << 22 && s.working("Timing each size"); n *= 2) {
      const Job job = bench.warm_job(n);
      const Floats in = squares(n);
      Floats out;
      host.x.push_back(n);
      host.y.push_back(best_of_three([&] { out = roots_on_host(in, bench.rounds); }));
      out.assign(n, 0);
      device.y.push_back(best_of_three([&] {
        round_trip(bench.queue, job, in.data(), out.data(), n, CL_FALSE).download.wait();
      }));
      wrong += count_wrong(out.data(), n, bench.rounds);
      if (device.y.back() >= host.y.back())
        wins_from = 0;
      else if (wins_from == 0)
        wins_from = n;
    }
    device.x = host.x;
    show_break_even(s, host, device, wins_from);
    s.report("device_wins_from", wins_from);
    s.report("wrong", wrong);
  }
}

}  // namespace lesson
