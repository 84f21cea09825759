#pragma once

#include <functional>
#include <string>

namespace clsandbox {

/// The whole of a program that users start: runs `work` with the console set up, prints what it
/// throws, and gives the exit status.
int run_in_console(const std::function<int()>& work);

enum class Ink { red, green, yellow };

/// To standard output. It is plain unless that is a terminal, and while NO_COLOR is set.
void print_inked(const std::string& text, Ink ink);

}  // namespace clsandbox
