#pragma once

#include <stdexcept>
#include <string>

namespace clsandbox {

/// The exit status of every program.
enum ExitStatus : int {
  exit_fine = 0,
  exit_check_failed = 1,
  exit_bad_input = 2,
  exit_no_device = 3
};

/// An error whose message is written for the user: what happened, where, and what to try.
class Failure : public std::runtime_error {
 public:
  Failure(ExitStatus status, const std::string& message)
      : std::runtime_error(message), status_(status) {}
  ExitStatus status() const { return status_; }

 private:
  ExitStatus status_;
};

/// Bad arguments, or a file that cannot be used.
struct BadInput : Failure {
  explicit BadInput(const std::string& message) : Failure(exit_bad_input, message) {}
};

/// No usable device or display.
struct NoDevice : Failure {
  explicit NoDevice(const std::string& message) : Failure(exit_no_device, message) {}
};

/// For a program's last `catch`: prints what was thrown, and gives the exit status. What can only
/// be a fault of the program is thrown on.
int report_failure();

}  // namespace clsandbox
