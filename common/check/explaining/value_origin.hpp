#pragma once

#include <optional>
#include <string>

#include "check/explaining/symptoms.hpp"
#include "check/replay.hpp"

namespace clsandbox {

/// A few lines on the inputs behind one cell of an output. With a replay of the case, they are
/// those that the kernel used for it; else the case's own, from that cell's place on.
std::string value_origin(const Outcome& outcome, const Compared& output, std::size_t cell,
                         const std::optional<Replay>& replay);

}  // namespace clsandbox
