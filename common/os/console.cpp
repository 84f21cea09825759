#include "os/console.hpp"

#include <fmt/core.h>

#include "clsandbox/failure.hpp"
#include "os/environment.hpp"
#include "os/system.hpp"

namespace clsandbox {

int run_in_console(const std::function<int()>& work) {
  native::enter_console();
  int status = exit_fine;
  try {
    status = work();
  } catch (...) {
    status = report_failure();
  }
  native::leave_console(status);
  return status;
}

void print_inked(const std::string& text, Ink ink) {
  if (environment("NO_COLOR") || !native::print_in_colour(text, ink))
    fmt::print("{}", text);
}

}  // namespace clsandbox
