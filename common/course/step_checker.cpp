#include "course/step_checker.hpp"

#include "check/host/check.hpp"
#include "clsandbox/failure.hpp"

namespace clsandbox {

std::optional<Verdict> StepChecker::check(const Step& step, const Save& save,
                                          const CheckEvents& events, const std::stop_token& stop) {
  if (save.source && !step.host)
    return checker_.check(*save.source, step.contract, events, stop);
  if (save.source && !device_)
    throw NoDevice("A host program needs a device to run on.\n\n" + installation_advice());
  std::optional<Verdict> verdict = save.source
                                       ? check_host_program(save.file, *step.host, *device_, stop)
                                       : unreadable_verdict(save);
  if (verdict && events.decided)
    events.decided(*verdict);
  return verdict;
}

}  // namespace clsandbox
