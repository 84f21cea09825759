#include "check/checker.hpp"

#include "check/trial.hpp"
#include "clsandbox/failure.hpp"

namespace clsandbox {

Checker::Checker(const std::optional<DeviceInfo>& device) : workers_(std::make_unique<Workers>()) {
  if (simulator_available())
    workers_->simulator.emplace(std::nullopt);
  else if (!device)
    throw NoDevice("This needs Oclgrind, the simulator. " + way_to_the_simulator());
  if (device)
    workers_->device.emplace(*device);
}

Checker::~Checker() = default;

std::optional<Verdict> Checker::check(const Snapshot& source, const Contract& contract,
                                      const CheckEvents& events, const std::stop_token& stop) {
  std::optional<Verdict> verdict;
  try {
    verdict = Trial(*workers_, source, contract, events, stop).run();
  } catch (const Cancelled&) {
    verdict.reset();
  }
  if (workers_->simulator)
    workers_->simulator->replace_if_worn();
  for (auto* device : {&workers_->device, &workers_->cpu})
    if (*device)
      (*device)->worker.replace_if_worn();
  return verdict;
}

}  // namespace clsandbox
