#include "source/build_log.hpp"

#include <algorithm>
#include <charconv>

#include "clsandbox/text.hpp"

namespace clsandbox {
namespace {

constexpr auto nowhere = std::string_view::npos;

/// Reads ":LINE:COLUMN" at the first place where it stands, and returns the file's name before it.
std::optional<std::string_view> read_place(std::string_view row, Diagnostic& found,
                                           std::size_t& end) {
  const char* const last = row.data() + row.size();
  for (std::size_t colon = row.find(':'); colon != nowhere; colon = row.find(':', colon + 1)) {
    const auto line = std::from_chars(row.data() + colon + 1, last, found.line);
    if (line.ec != std::errc() || line.ptr == last || *line.ptr != ':')
      continue;
    const auto column = std::from_chars(line.ptr + 1, last, found.column);
    if (column.ec == std::errc()) {
      end = static_cast<std::size_t>(column.ptr - row.data());
      return row.substr(0, colon);
    }
  }
  return std::nullopt;
}

/// Microsoft's C compiler writes "FILE(L,C): error C2065: text".
std::string in_usual_form(std::string_view row) {
  std::string usual(row);
  const std::size_t close = row.find("): "), open = row.rfind('(', close);
  if (close == nowhere || open == nowhere ||
      row.find_first_not_of("0123456789,", open + 1) != close)
    return usual;
  const std::size_t comma = row.find(',', open), colon = row.find(": ", close + 3);
  const std::size_t code = row.rfind(" C", colon);
  if (comma > close || colon == nowhere || code == nowhere || code < close)
    return usual;
  usual[open] = usual[comma] = ':';
  return usual.erase(code, colon - code).erase(close, 1);
}

}  // namespace

/// PoCL writes "error: FILE:L:C: text", and the others "FILE:L:C: error: text".
std::optional<Diagnostic> parse_row(std::string_view written) {
  const std::string usual = in_usual_form(written);
  const std::string_view row = usual;
  Diagnostic found;
  std::size_t end = 0;
  const auto file = read_place(row, found, end);
  const std::size_t colon = file ? row.find(": ", end) : nowhere;
  if (!file || colon == nowhere)
    return std::nullopt;
  std::string_view text = row.substr(colon + 2);
  if (text.starts_with("fatal "))
    text.remove_prefix(6);
  for (const std::string_view severity : {"error: ", "warning: ", "note: "})
    if (row.starts_with(severity) || text.starts_with(severity)) {
      found.severity = severity.substr(0, severity.size() - 2);
      found.text = text.substr(text.starts_with(severity) ? severity.size() : 0, 400);
      // PoCL refuses the spaces that are not ASCII, so they are errors on every device.
      if (found.text.starts_with("treating Unicode character as whitespace"))
        found.severity = "error";
      if (file->ends_with(".h") || file->ends_with("<built-in>") ||
          file->ends_with("<scratch space>"))
        found.line = 0;
      return found;
    }
  return std::nullopt;
}

std::vector<Diagnostic> parse_log(std::string_view log) {
  std::vector<Diagnostic> found;
  for (const std::string_view row : split_lines(log))
    if (auto diagnostic = parse_row(row))
      found.push_back(std::move(*diagnostic));
  return found;
}

bool has_errors(std::string_view log) {
  const std::vector<Diagnostic> diagnostics = parse_log(log);
  return std::any_of(diagnostics.begin(), diagnostics.end(),
                     [](const Diagnostic& each) { return each.severity == "error"; });
}

}  // namespace clsandbox
