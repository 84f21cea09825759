#include "stage/backstage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "stage/reloader.hpp"
#include "stage/runner.hpp"

namespace clsandbox {

Backstage::Backstage(Course whole, Production what, Machine devices, Flags given, Lifeline& link)
    : course(std::move(whole)),
      production(std::move(what)),
      machine(std::move(devices)),
      flags(std::move(given)),
      workspace(flags.workspace, [this](const std::string& text) { notify(text, Tone::bad); }),
      lifeline(link) {
  shared.presenting = flags.present || !flags.demo.empty();
  std::optional<int> device;
  if (const auto before = lifeline.inherited("device"))
    device = std::stoi(*before);
  else if (std::any_of(machine.devices.begin(), machine.devices.end(),
                       std::mem_fn(&DeviceInfo::works)))
    device = choose_device(machine, flags.device, flags.vendor).index;
  const auto step_before = lifeline.inherited("step");
  enter(step_before ? std::stoul(*step_before) : first_step(), device);
  if (!step_before)
    shared.input.settings = flags.settings;
  runner = std::make_unique<Runner>(*this);
  reloader = std::make_unique<Reloader>(*this);
}

Backstage::~Backstage() = default;

std::size_t Backstage::first_step() const {
  const std::vector<Step>& steps = lesson().steps;
  const auto named = std::find_if(steps.begin(), steps.end(),
                                  [&](const Step& step) { return step.name == flags.step; });
  return named == steps.end() ? 0 : named - steps.begin();
}

const Binding* Backstage::binding_of(const Step& step) const {
  for (const Binding& binding : production.bindings)
    if (binding.step == step.name)
      return &binding;
  return nullptr;
}

void Backstage::update(const std::function<void(Shared&)>& change) {
  {
    const std::lock_guard lock(mutex);
    change(shared);
  }
  changed.notify_all();
  if (hooks.wake)
    hooks.wake();
}

void Backstage::update_entry(int entry, const std::function<void(Shared&)>& change) {
  update([&](Shared& state) {
    if (state.entry == entry)
      change(state);
  });
}

void Backstage::enter(std::size_t index, std::optional<int> device) {
  const Step& step = lesson().steps.at(index);
  lifeline.tell("step", std::to_string(index));
  lifeline.tell("device", device ? std::to_string(*device) : "");
  fs::path chosen = read([&](const Shared& state) {
    return state.entry > 0 && state.shown.step == index ? state.chosen_file : fs::path();
  });
  if (chosen.empty() && !flags.kernel.empty() && index == first_step())
    chosen = flags.kernel;
  if (chosen.empty() && flags.solution)
    chosen = lesson().solution_file(step);

  if (step.is_checked() && chosen.empty() && !flags.headless && !shared.presenting) {
    try {
      workspace.adopt(lesson(), step);
    } catch (const Failure& failure) {
      notify(failure.what(), Tone::bad);
    }
  }
  update([&](Shared& state) {
    // What the supervisor has learnt holds for one step on one device.
    const bool carries_on = ++state.entry == 1;
    if (!carries_on) {
      learner_acted();
      for (const char* name : {Lifeline::fallback, Lifeline::blamed, Lifeline::parked})
        lifeline.tell(name, "");
    }
    state.input = {};
    state.canvases.clear();
    state.chosen_file = chosen;
    state.accepted = nullptr;
    state.announce = nullptr;
    state.ready_printed = false;
    state.result.clear();
    LessonState& shown = state.shown;
    shown = {
        .step = index, .device = device, .progress = shown.progress, .messages = shown.messages};
    shown.has_function =
        binding_of(step) != nullptr && !(carries_on && lifeline.inherited(Lifeline::parked));
    shown.settled = !shown.has_function && !step.has_file();
    if (step.has_file())
      shown.kernel = {.status = KernelStatus::trial, .checking = true};
  });
  record([&] { workspace.record_visit(step); });
}

void Backstage::learner_acted() {
  // A demo that plays itself would do the same again after each restart.
  if (flags.demo.empty() || (!flags.play && flags.record.empty()))
    lifeline.tell(Lifeline::deaths, "");
}

void Backstage::notify(const std::string& text, Tone tone) {
  if (flags.headless) {
    fmt::print(stderr, "{}\n", text);
    return;
  }
  update([&](Shared& state) {
    constexpr std::size_t most = 4;
    std::vector<Message>& messages = state.shown.messages;
    std::erase_if(messages, [&](const Message& old) { return old.text == text; });
    if (messages.size() == most)
      messages.erase(messages.begin());
    messages.push_back({++state.messages_made, text, tone});
  });
}

void Backstage::record(const std::function<void()>& write) {
  if (flags.headless || !production.keeps_progress ||
      read([](const Shared& state) { return state.presenting; }))
    return;
  try {
    if (!flags.solution)
      write();
    const Progress progress = workspace.progress();
    update([&](Shared& state) { state.shown.progress = progress; });
  } catch (const std::exception& failure) {
    notify(failure.what(), Tone::bad);
  }
}

void Backstage::print_event(const Json& event) const {
  if (flags.json)
    print_json_line(event, output.original());
}

void Backstage::announce_result(Shared& state) const {
  state.shown.settled = true;
  if (!std::exchange(state.ready_printed, true) && state.shown.device)
    print_event({{"event", "ready"},
                 {"device", machine.devices.at(*state.shown.device).name},
                 {"lesson", lesson().name},
                 {"step", lesson().steps[state.shown.step].name}});
  if (const auto announce = std::exchange(state.announce, nullptr))
    announce();
}

Json Backstage::result_event(const std::vector<Report>& window_figures) {
  const std::lock_guard lock(mutex);
  Json event{{"event", "result"}, {"step", lesson().steps[shared.shown.step].name}};
  for (const std::vector<Report>* reports : {&std::as_const(shared.result), &window_figures})
    for (const Report& report : *reports)
      std::visit([&](const auto& value) { event[report.name] = value; }, report.value);
  if (shared.shown.scene)
    for (const Timing& timing : shared.shown.scene->timings)
      event["milliseconds"][timing.label] = timing.milliseconds;
  return event;
}

}  // namespace clsandbox
