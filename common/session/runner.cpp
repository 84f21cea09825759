#include "session/runner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clsandbox/stage.hpp"
#include "clsandbox/text.hpp"
#include "tracing/layer.hpp"

namespace clsandbox {
namespace {

/// Lets --set spell "group size" as group_size or group-size.
std::string plain_name(const std::string& name) {
  std::string plain = lower_case(name);
  std::replace_if(
      plain.begin(), plain.end(), [](char c) { return c == '_' || c == '-'; }, ' ');
  return plain;
}

void merge_reports(std::vector<Report>& into, const std::vector<Report>& reports) {
  for (const Report& report : reports) {
    std::erase_if(into, [&](const Report& old) { return old.name == report.name; });
    into.push_back(report);
  }
}

}  // namespace

Runner::Runner(Session& session) : session_(session) {
  const SupervisorLink& supervisor = session.supervisor;
  has_shown_anything_ = supervisor.inherited(SupervisorLink::fault).has_value();
  for (const auto& [name, value] : supervisor.inherited())
    if (name.starts_with(SupervisorLink::control))
      values_[name] = std::stod(value);
}

void Runner::start() {
  thread_ = std::thread([this] { run(); });
}

void Runner::join() {
  if (thread_.joinable())
    thread_.join();
}

void Runner::run() {
  const SessionState& shared = session_.shared;
  for (;;) {
    const Binding* binding = nullptr;
    {
      std::unique_lock lock(session_.mutex);
      // A function that has ended by itself is tried again when there is something new to try.
      session_.changed.wait(lock, [&] {
        return shared.stopping || shared.entry != call.entry ||
               (shared.shown.has_function &&
                (shared.accepted != call.source || !shared.input.empty()));
      });
      if (shared.stopping)
        break;
      if (shared.entry != call.entry)
        viewports.clear();
      call = {.entry = shared.entry,
              .step = &session_.lesson().steps[shared.shown.step],
              .device = shared.shown.device};
      if (shared.shown.has_function)
        binding = session_.binding_of(*call.step);
      // Controls that moved after an error take effect in the set-up too.
      for (const Control& old : shared.shown.controls)
        if (old.kind != Control::Kind::button)
          values_[key_of(old.name)] = old.value;
    }
    session_.supervisor.tell(SupervisorLink::running, "");
    if (binding != nullptr)
      perform(*binding);
    if (session_.flags.headless)
      break;
  }
  kept.clear();
  if (gl_is_current_)
    session_.hooks.use_gl(false);
}

void Runner::perform(const Binding& binding) {
  session_.update_entry(call.entry, [](SessionState& state) {
    state.busy_since = Clock::now();
    state.shown.controls.clear();
  });
  if (LayerControl* layer = loaded_layer())
    layer->clear();
  try {
    Stage stage(session_);
    binding.run(stage);
    if (!call.over)
      publish();
  } catch (const Failure& failure) {
    // A machine without a device is explained in the window.
    fail(failure, call.device.has_value());
  } catch (const cl::Error& error) {
    fail(Failure(exit_check_failed, explain(error)), false);
  } catch (const std::bad_alloc&) {
    fail(BadInput("There is not enough memory for this size. Try a smaller one."), false);
  } catch (const std::exception& error) {
    fail(Failure(exit_check_failed, error.what()), false);
  }
  session_.update([&](SessionState& state) {
    state.busy_since.reset();
    state.trying_an_edit = false;
    if (state.entry != call.entry)
      return;
    merge_reports(state.result, call.scene.reports);
    if (call.passes == 0) {
      call.source = state.accepted;
      state.input = {};
    }
  });
}

// Bad flags show up in a step's first pass, and a bad --save at its end. They end the program.
void Runner::fail(const Failure& failure, bool ends_a_first_run) {
  const bool first_run = !std::exchange(has_shown_anything_, true);
  session_.update_entry(call.entry, [&](SessionState& state) {
    state.shown.error = failure.what();
    state.shown.working.clear();
    state.shown.settled = true;
    if (const auto announce = std::exchange(state.announce, nullptr))
      announce();
    if (session_.flags.headless || (ends_a_first_run && (first_run || state.stopping))) {
      state.failure = failure;
      state.finished = true;
    }
  });
}

bool Runner::next() {
  if (call.over)
    return false;
  if (call.passes > 0)
    publish();
  call.over = (call.passes > 0 && session_.flags.headless) || !wait_for_a_reason();
  if (call.over)
    return false;
  ++call.passes;
  call.pass_began = Clock::now();
  call.tick.reset();
  if (!call.controls_pending)
    take_input();
  return true;
}

void Runner::publish() {
  has_shown_anything_ = true;
  const auto scene = std::make_shared<const Scene>(std::exchange(call.scene, {}));
  const std::string printed = session_.output.take();
  session_.update_entry(call.entry, [&](SessionState& state) {
    state.shown.scene = scene;
    state.scene_taken = false;
    state.shown.error.clear();
    state.shown.working.clear();
    state.result = scene->reports;
    if (!printed.empty() || call.source_changed)
      state.shown.kernel.printed = printed;
    if (call.source)
      state.last_good[call.step->name] = call.source;
    if (call.source && !state.has_race(*call.source))
      state.last_without_race[call.step->name] = call.source;
    if (call.source == state.accepted)
      session_.announce_result(state);
  });
}

bool Runner::wait_for_a_reason() {
  SessionState& shared = session_.shared;
  std::unique_lock lock(session_.mutex);
  shared.busy_since.reset();
  shared.trying_an_edit = false;
  for (;;) {
    if (shared.stopping || shared.entry != call.entry)
      return false;
    const bool has_kernel = !call.needs_kernel || shared.accepted;
    if (!has_kernel && session_.flags.headless && shared.shown.kernel.status == KernelStatus::held)
      return false;
    const bool ticking = call.tick && shared.scene_taken;
    if (has_kernel && (call.passes == 0 || shared.accepted != call.source ||
                       !shared.input.empty() || (ticking && Clock::now() >= *call.tick)))
      break;
    if (has_kernel && ticking)
      session_.changed.wait_until(lock, *call.tick);
    else
      session_.changed.wait(lock);
  }
  shared.busy_since = Clock::now();
  call.input = std::exchange(shared.input, {});
  call.source_changed = std::exchange(call.source, shared.accepted) != shared.accepted;
  const std::shared_ptr<const Snapshot> good = shared.last_good[call.step->name];
  shared.trying_an_edit = call.source_changed && shared.announce != nullptr;

  // Told under the lock, so that it cannot arrive after the step has changed.
  if (call.source_changed) {
    if (good && good->text != call.source->text) {
      session_.supervisor.tell(SupervisorLink::fallback, good->text);
      session_.supervisor.tell(SupervisorLink::unoptimised, good->unoptimised ? "yes" : "");
    }
    session_.supervisor.tell(SupervisorLink::running, content_hash(call.source->text));
  }
  return true;
}

void Runner::take_input() {
  call.moved.clear();
  for (Control& one : call.controls)
    if (one.kind == Control::Kind::button)
      one.value = 0;
  for (const std::string& setting : call.input.settings) {
    try {
      apply(setting);
    } catch (const BadInput& failure) {
      if (!has_shown_anything_)
        throw;
      session_.notify(failure.what(), Tone::bad);
    }
  }
  for (const Control& one : call.controls)
    if (const auto moved = call.input.values.find(one.name); moved != call.input.values.end()) {
      assign(one.name, moved->second);
      call.moved.insert(one.name);
    }
  for (const auto& [title, viewport] : call.input.viewports)
    viewports[title] = viewport;
}

void Runner::apply(const std::string& setting) {
  const std::size_t sign = setting.find('=');
  std::string names;
  for (const Control& one : call.controls) {
    if (sign != std::string::npos && plain_name(one.name) == plain_name(setting.substr(0, sign))) {
      call.input.values[one.name] = parse_control_value(one, setting.substr(sign + 1));
      return;
    }
    names.append(names.empty() ? "" : ", ").append(one.name);
    if (one.kind == Control::Kind::integer || one.kind == Control::Kind::real)
      names += fmt::format(" ({:.10g} to {:.10g})", one.low, one.high);
  }
  throw BadInput(fmt::format("Cannot set \"{}\". It must be NAME=VALUE, and step {} has {}.",
                             setting, call.step->name, names.empty() ? "no controls" : names));
}

bool Runner::working(const std::string& text) {
  bool wanted = false;
  session_.update([&](SessionState& state) {
    state.busy_since = Clock::now();
    wanted = state.entry == call.entry && !state.stopping;
    if (wanted)
      state.shown.working = text;
  });
  return wanted;
}

bool Runner::use_gl() {
  gl_is_current_ = session_.hooks.use_gl && session_.hooks.use_gl(true);
  return gl_is_current_;
}

std::string Runner::key_of(const std::string& control) const {
  return fmt::format("{}{}/{}", SupervisorLink::control, call.step->name, control);
}

void Runner::drop_controls() {
  call.controls.clear();
  call.controls_pending = true;
  session_.update_entry(call.entry, [](SessionState& state) {
    state.shown.controls.clear();
    state.shown.drawable.clear();
  });
}

void Runner::controls_made() {
  call.controls_pending = false;
  take_input();
}

void Runner::add_control(Control control) {
  // The range may have changed with the device.
  if (const auto before = values_.find(key_of(control.name)); before != values_.end())
    control.value = before->second;
  control.value = std::clamp(control.value, control.low, std::max(control.low, control.high));
  const auto same_name = [&](const Control& old) { return old.name == control.name; };
  std::erase_if(call.controls, same_name);
  call.controls.push_back(control);
  session_.update_entry(call.entry, [&](SessionState& state) {
    std::erase_if(state.shown.controls, same_name);
    state.shown.controls.push_back(control);
  });
}

Control& Runner::control(const std::string& name) {
  for (Control& one : call.controls)
    if (one.name == name)
      return one;
  throw std::logic_error("A control outlived its step: " + name);
}

void Runner::assign(const std::string& name, double value) {
  Control& target = control(name);
  if (target.kind == Control::Kind::button) {
    target.value = value;
    return;
  }
  value = std::clamp(value, target.low, std::max(target.low, target.high));
  if (std::exchange(target.value, value) == value)
    return;
  values_[key_of(name)] = value;
  session_.supervisor.tell(key_of(name), fmt::format("{}", value));
  session_.update_entry(call.entry, [&](SessionState& state) {
    // A value that the learner has set since is newer.
    for (Control& shown : state.shown.controls)
      if (shown.name == name && !state.input.values.contains(name))
        shown.value = value;
  });
}

}  // namespace clsandbox
