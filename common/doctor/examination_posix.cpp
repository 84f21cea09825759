#include "doctor/doctor.hpp"

namespace clsandbox {

std::optional<WindowsFindings> examine_windows() {
  return std::nullopt;
}

}  // namespace clsandbox
