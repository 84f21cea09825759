#pragma once

#include <functional>
#include <string>

namespace clsandbox {

class Stage;

/// A function for a step. A step with none shows one of its cases, with got and expected.
struct Binding {
  std::string step;
  std::function<void(Stage&)> run;
};

}  // namespace clsandbox
