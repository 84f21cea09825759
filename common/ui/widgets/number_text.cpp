#include "ui/widgets/number_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace clsandbox {

std::string short_number(double value, int digits) {
  if (std::isnan(value))
    return "NaN";
  const double size = std::abs(value);
  const bool is_whole = value == std::floor(value);
  if ((is_whole && size < std::pow(10.0, std::max(digits, 9))) ||
      (size >= std::pow(10.0, digits) && size < 1e9))
    return fmt::format("{:.0f}", value + 0.0);
  std::string text = fmt::format("{:.{}g}", value, digits);
  if (const std::size_t e = text.find('e'); e != std::string::npos)
    text = text.substr(0, e + 1) + std::to_string(std::stoi(text.substr(e + 1)));
  return text;
}

std::string full_number(double value) {
  return short_number(value, value == std::floor(value) && std::abs(value) < 1e17 ? 17 : 8);
}

int digits_to_tell_apart(double a, double b) {
  for (int digits = 4; digits <= 17; ++digits)
    if (short_number(a, digits) != short_number(b, digits))
      return digits;
  return 4;
}

std::string duration_text(double milliseconds) {
  if (milliseconds >= 999.5)
    return fmt::format("{:.2f} s", milliseconds / 1000);
  if (milliseconds < 0.9995 && milliseconds != 0)
    return short_number(milliseconds * 1000, 3) + " µs";
  return short_number(milliseconds, 3) + " ms";
}

std::string tick_text(double value) {
  const double size = std::abs(value);
  if (size < 1e4 || !(size < 1e15))
    return short_number(value, 6);
  const int thousands = static_cast<int>(std::log10(size) / 3);
  return short_number(value / std::pow(1000.0, thousands), 5) + " kMGT"[std::min(thousands, 4)];
}

std::vector<double> round_ticks(double low, double high, int count) {
  const double rough = (high - low) / std::max(count, 1);
  if (!(rough > 0) || !std::isfinite(rough))
    return {};
  double step = std::pow(10.0, std::floor(std::log10(rough)));
  const double ratio = rough / step;
  if (ratio > 5)
    step *= 10;
  else if (ratio > 2)
    step *= 5;
  else if (ratio > 1)
    step *= 2;
  std::vector<double> ticks;
  const double first = std::ceil(low / step - 1e-9);
  for (int i = 0; i <= count + 1 && (first + i) * step <= high + step * 1e-9; ++i)
    ticks.push_back((first + i) * step);
  return ticks;
}

}  // namespace clsandbox
