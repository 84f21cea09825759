#pragma once

#include "os/environment.hpp"
#include "os/paths.hpp"
#include "support/running_lesson.hpp"

namespace clsandbox::test {

/// The unpacked zip, in the folder of a user whose name is not ASCII.
inline fs::path unpacked() {
  return environment("CLSANDBOX_UNDER_WINE").value();
}

/// `words` begin with the name of one of its programs.
inline std::vector<std::string> under_wine(std::vector<std::string> words) {
  words[0] = (unpacked() / "bin" / (words[0] + ".exe")).string();
  words.insert(words.begin(), find_program("wine").value().string());
  return words;
}

inline bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace clsandbox::test
