#pragma once

#include <stop_token>

#include "check/finding.hpp"
#include "clsandbox/devices.hpp"
#include "clsandbox/host_task.hpp"

namespace clsandbox {

/// Builds the program, runs it under the layer, and judges its output and its calls. Returns
/// nothing if `stop` is requested.
std::optional<Verdict> check_host_program(const fs::path& source, const HostTask& task,
                                          const DeviceInfo& device,
                                          const std::stop_token& stop = {});

}  // namespace clsandbox
