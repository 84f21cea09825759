#pragma once

#include <memory>

#include "ui/pane.hpp"

namespace clsandbox {

/// What the work-items of the latest save did to memory, barrier by barrier.
std::unique_ptr<Pane> make_replay_pane();

}  // namespace clsandbox
