#pragma once

#include <nlohmann/json.hpp>

#include "base/json_lines.hpp"
#include "os/process.hpp"

namespace clsandbox::test {

/// A headless Chromium, driven through ChromeDriver's WebDriver protocol.
class Chromium {
 public:
  Chromium();
  ~Chromium();
  Chromium(const Chromium&) = delete;
  Chromium& operator=(const Chromium&) = delete;

  /// Sends a command of this session, such as "url", and returns its value. Throws if it fails.
  Json post(const std::string& command, const Json& body) const;
  /// The value of a JavaScript expression, once a promise has settled.
  Json evaluate(const std::string& expression) const;
  /// Presses and releases each key, by WebDriver's name for it, with Ctrl held if `control` is set.
  void press(const std::vector<std::string>& names, bool control = false) const;
  void type(const std::string& letters, bool control = false) const;

 private:
  TemporaryFolder profile_;
  Process driver_;
  std::string address_;
};

}  // namespace clsandbox::test
