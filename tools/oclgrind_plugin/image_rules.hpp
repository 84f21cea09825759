#pragma once

#include <optional>

#include "simulator.hpp"
#include "simulator/observation.hpp"

namespace clsandbox {

/// The name of the read_image or write_image function that an instruction calls, or nothing.
std::string_view image_function(Value instruction);

/// The image of such a call, which must be the work-item's current instruction.
const oclgrind::Image& image_of_call(const oclgrind::WorkItem* item);

/// The rule of the specification that the call breaks. No driver reports these.
std::optional<Fault> image_fault(const oclgrind::WorkItem* item, std::string_view function);

}  // namespace clsandbox
