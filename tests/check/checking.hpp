#pragma once

#include <doctest/doctest.h>

#include <string>

#include "check/checker.hpp"
#include "clsandbox/course.hpp"
#include "os/environment.hpp"
#include "support/places.hpp"

namespace clsandbox::test {

inline Contract contract_of(const std::string& step) {
  return whole_course().step(step).contract;
}

inline Snapshot kernel_text(const std::string& text) {
  return snapshot_of_text("kernel.cl", text);
}

/// The kernel `sum`, with a body that starts on line 3.
inline Snapshot sum_with(const std::string& body) {
  return kernel_text(
      "kernel void sum(global const float *a, global const float *b, global float *out, uint n) {\n"
      "  uint i = get_global_id(0);\n" +
      body + "\n}\n");
}

inline Snapshot right_sum() {
  return sum_with("if (i < n) out[i] = a[i] + b[i];");
}

inline DeviceInfo cpu() {
  return choose_device(prepare_machine(), "cpu");
}

inline bool says(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

/// False, after saying that the test is skipped, without Oclgrind.
inline bool with_simulator() {
  if (!simulator_available())
    skip("Oclgrind is missing");
  return simulator_available();
}

/// Sets a variable for as long as it lives.
class Setting {
 public:
  Setting(const std::string& name, const std::string& value)
      : name_(name), old_(environment(name).value_or("")) {
    set_environment(name, value);
  }
  ~Setting() { set_environment(name_, old_); }
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;

 private:
  std::string name_, old_;
};

}  // namespace clsandbox::test
