#include <thread>

#include "clsandbox/text.hpp"
#include "support/places.hpp"
#include "support/running_lesson.hpp"

namespace clsandbox::test {

std::vector<Json> Outcome::events(const std::string& event) const {
  std::vector<Json> found;
  for (const std::string_view line : split_lines(output))
    if (Json object = Json::parse(line); object.at("event") == event)
      found.push_back(std::move(object));
  return found;
}

Outcome run_program(std::vector<std::string> words,
                    const std::map<std::string, std::string>& environment) {
  words[0] = program(words[0]).string();
  const Finished finished = run_to_end({.words = words, .environment = environment}, long_wait);
  return {finished.ending.status, finished.output, finished.errors};
}

bool eventually(const std::function<bool()>& is_so) {
  const auto deadline = std::chrono::steady_clock::now() + long_wait;
  while (std::chrono::steady_clock::now() < deadline) {
    if (is_so())
      return true;
    std::this_thread::sleep_for(Milliseconds(100));
  }
  return false;
}

}  // namespace clsandbox::test
