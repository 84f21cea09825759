#pragma once

#include <string>
#include <vector>

namespace clsandbox {

/// Short enough for a cell: whole numbers below a billion in full, others to `digits` figures.
std::string short_number(double value, int digits = 4);

/// With all the digits that a float has, and whole numbers in full.
std::string full_number(double value);

/// The fewest figures, from four up, at which two different numbers read differently.
int digits_to_tell_apart(double a, double b);

/// "340 µs", "12.5 ms" or "1.20 s".
std::string duration_text(double milliseconds);

/// For an axis: "2.5k", "16M".
std::string tick_text(double value);

/// About `count` round numbers from `low` to `high`.
std::vector<double> round_ticks(double low, double high, int count);

}  // namespace clsandbox
