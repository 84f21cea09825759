#include "check/host/output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace clsandbox {
namespace {

struct Printed {
  std::vector<double> numbers;
  std::string first_other_word;
};

Printed read_printed(const std::string& output) {
  Printed printed;
  std::istringstream words(output);
  for (std::string word; words >> word;) {
    char* end = nullptr;
    const double number = std::strtod(word.c_str(), &end);
    if (*end == '\0')
      printed.numbers.push_back(number);
    else if (printed.first_other_word.empty())
      printed.first_other_word = word.substr(0, 40);
  }
  return printed;
}

/// The first few, for a message.
std::string numbers_text(const std::vector<double>& numbers) {
  constexpr std::size_t most = 20;
  std::string text;
  for (std::size_t i = 0; i < std::min(most, numbers.size()); ++i)
    text += fmt::format(" {:.6g}", numbers[i]);
  return numbers.size() > most ? text + " ..." : text;
}

}  // namespace

std::vector<double> printed_numbers(const HostOutcome& outcome) {
  return read_printed(outcome.finished.output).numbers;
}

CaseArray host_output_array(const HostRun& run, const HostOutcome& outcome) {
  CaseArray array{.name = "output",
                  .is_output = true,
                  .columns = run.columns,
                  .channels = run.channels,
                  .values = printed_numbers(outcome),
                  .expected = run.expected};
  array.values.resize(run.expected.size(), std::nan(""));
  array.wrong.reserve(run.expected.size());
  for (std::size_t i = 0; i < run.expected.size(); ++i)
    array.wrong.push_back(!(std::abs(array.values[i] - run.expected[i]) <= run.tolerance));
  // Pixels are printed as bytes, and drawn from 0 to 1.
  if (run.channels == 4)
    for (std::vector<double>* numbers : {&array.values, &array.expected})
      for (double& number : *numbers)
        number /= 255;
  return array;
}

std::size_t first_wrong_number(const HostRun& run, const HostOutcome& outcome) {
  const std::vector<bool> wrong = host_output_array(run, outcome).wrong;
  return std::find(wrong.begin(), wrong.end(), true) - wrong.begin();
}

bool prints_the_answer(const HostRun& run, const HostOutcome& outcome) {
  return first_wrong_number(run, outcome) == run.expected.size();
}

std::optional<Finding> output_fault(const HostRun& run, const HostOutcome& outcome) {
  const Printed printed = read_printed(outcome.finished.output);
  const std::vector<bool> wrong = host_output_array(run, outcome).wrong;
  const std::size_t first = first_wrong_number(run, outcome);
  std::string message;
  if (!printed.first_other_word.empty())
    message = fmt::format(
        "The output holds \"{}\", which is not a number. Print only the result to stdout, and "
        "anything else to stderr.",
        printed.first_other_word);
  else if (printed.numbers.size() != wrong.size())
    message = fmt::format("The program prints {} numbers instead of {}.", printed.numbers.size(),
                          wrong.size());
  else if (first == wrong.size())
    return std::nullopt;
  else if (wrong.size() == 1)
    message = fmt::format("The program prints {:.7g}, which should be {:.7g}.", printed.numbers[0],
                          run.expected[0]);
  else
    message = fmt::format(
        "The program prints {:.7g} as number {}, counting from 0, which should be {:.7g}. In all, "
        "{} of {} numbers are wrong.",
        printed.numbers[first], first, run.expected[first],
        std::count(wrong.begin(), wrong.end(), true), wrong.size());
  return Finding{
      .message = message,
      .detail = fmt::format("input:   {}\nprinted: {}\nexpected:{}", numbers_text(run.input),
                            numbers_text(printed.numbers), numbers_text(run.expected))};
}

}  // namespace clsandbox
