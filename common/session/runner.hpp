#pragma once

#include <any>
#include <set>
#include <thread>

#include "session/session.hpp"

namespace clsandbox {

/// The lesson thread. It runs the current step's function, and is what Stage and the controls
/// talk to. Apart from start() and join(), only that thread calls it.
class Runner {
 public:
  explicit Runner(Session& session);

  void start();
  void join();

  /// One call of a step's function.
  struct Call {
    int entry = 0;
    const Step* step = nullptr;
    std::optional<int> device;
    int passes = 0;
    bool over = false;
    bool needs_kernel = false;
    bool controls_pending = false;
    std::shared_ptr<const Snapshot> source;
    bool source_changed = false;
    std::vector<Control> controls;
    std::set<std::string> moved;
    Input input;
    Scene scene;
    Clock::time_point pass_began;
    std::optional<Clock::time_point> tick;
  };
  Call call;
  std::map<std::string, std::any> kept;
  std::map<std::string, Viewport> viewports;

  bool next();
  bool working(const std::string& text);
  bool use_gl();
  void drop_controls();
  void controls_made();
  void add_control(Control control);
  Control& control(const std::string& name);
  void assign(const std::string& name, double value);

 private:
  void run();
  void perform(const Binding& binding);
  void fail(const Failure& failure, bool ends_a_first_run);
  void publish();
  bool wait_for_a_reason();
  void take_input();
  void apply(const std::string& setting);
  std::string key_of(const std::string& control) const;

  Session& session_;
  std::map<std::string, double> values_;  ///< Of all steps' controls, by key_of().
  bool has_shown_anything_ = false;
  bool gl_is_current_ = false;
  std::thread thread_;
};

/// The value that a text such as "64", "on" or "BGRA" gives a control. Throws BadInput.
double parse_control_value(const Control& control, const std::string& text);

}  // namespace clsandbox
