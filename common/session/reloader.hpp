#pragma once

#include <stop_token>
#include <thread>

#include "course/watched_source.hpp"
#include "session/session.hpp"

namespace clsandbox {

class StepChecker;

/// Turns saves into live kernels. One thread watches the step's file and keeps the supervisor
/// informed; another has each save tried, and accepts it or holds it back.
class Reloader {
 public:
  explicit Reloader(Session& session);

  void start();
  /// Call once SessionState::stopping is set and the lesson thread has ended.
  void join();

 private:
  struct Job {
    int entry = 0;
    const Step* step = nullptr;
    std::optional<int> device;
    Save save;
    bool is_first = false;  ///< The file as the step found it, rather than a save.
    bool is_own = false;    ///< The learner's work, which counts as progress.
    std::stop_source stop;
  };

  void watch();
  void submit(Job job);
  void send_pulse();
  void check_saves();
  void check(const Job& job, StepChecker& checker);
  /// The caller holds the lock.
  bool owes_replay(const Job& job) const;
  void record_replay(const Job& job, StepChecker& checker);
  void show_replay(const Job& job, Replay replay);
  void decide(const Job& job, const Verdict& verdict,
              std::optional<Clock::time_point> first_finding);
  /// For a save that could not be judged, through no fault of its own.
  void leave_unjudged(const Job& job, const std::string& why);
  void conclude(const Job& job, const Verdict& verdict);

  Session& session_;
  std::optional<Job> waiting_;  ///< Under the session's lock, like the next.
  std::stop_source current_;
  std::jthread watcher_, checker_;
  std::stop_source done_;
};

}  // namespace clsandbox
