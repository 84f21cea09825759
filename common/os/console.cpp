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

std::string inked(const std::string& text, Ink ink) {
  return native::output_takes_colour() && !environment("NO_COLOR")
             ? fmt::format("\x1b[1;{}m{}\x1b[0m", static_cast<int>(ink), text)
             : text;
}

}  // namespace clsandbox
