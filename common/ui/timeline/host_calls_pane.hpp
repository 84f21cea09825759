#pragma once

#include <memory>

#include "ui/pane.hpp"

namespace clsandbox {

/// What the host asked of OpenCL: the mistakes, a timeline, and the list of calls.
std::unique_ptr<Pane> make_host_calls_pane();

}  // namespace clsandbox
