#include "check/signature.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "check/place.hpp"
#include "os/text.hpp"

namespace clsandbox {
namespace {

bool in_word(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (auto start = text.begin();
       (start = std::find_if(start, text.end(), in_word)) != text.end();) {
    const auto end = std::find_if_not(start, text.end(), in_word);
    words.emplace_back(start, end);
    start = end;
  }
  return words;
}

Parameter parse_parameter(std::string_view text) {
  Parameter parameter{.pointer = text.find('*') != std::string_view::npos};
  std::vector<std::string_view> words = words_of(text);
  parameter.name = words.back();
  words.pop_back();
  for (std::string_view word : words) {
    if (word.starts_with("__"))
      word.remove_prefix(2);
    if (word == "global" || word == "constant" || word == "local" || word == "read_only" ||
        word == "write_only")
      parameter.qualifier = word;
    else if (word != "const" && word != "restrict" && word != "volatile")
      parameter.type += word == "unsigned" ? "u" : word;
  }
  if (parameter.type.starts_with("image") && parameter.qualifier.empty())
    parameter.qualifier = "read_only";
  return parameter;
}

std::string spelled(const Parameter& parameter) {
  return fmt::format("{}{}{}{}", parameter.qualifier, parameter.qualifier.empty() ? "" : " ",
                     parameter.type, parameter.pointer ? " *" : "");
}

bool fits(const Parameter& given, const Parameter& wanted) {
  // Compilers name an image's typedef in several ways, but only an image has an access qualifier.
  const bool same_type = given.type == wanted.type ||
                         (wanted.type.starts_with("image") && !given.type.starts_with("image"));
  return same_type && given.qualifier == wanted.qualifier && given.pointer == wanted.pointer;
}

/// The line that starts the innermost #if or #else around a line, or 0.
int enclosing_condition(const std::vector<std::string_view>& lines, int line) {
  int closed = 0;
  while (--line > 0) {
    const std::string_view text = trimmed(lines[line - 1]);
    const std::string_view directive = text.starts_with('#') ? trimmed(text.substr(1)) : "";
    if (directive.starts_with("endif"))
      ++closed;
    else if (directive.starts_with("if") ? closed-- == 0
                                         : directive.starts_with("el") && closed == 0)
      return line;
  }
  return 0;
}

/// Why `void NAME`, on this line, gives no kernel.
std::string no_kernel_at(const std::string& name, int line, const Snapshot& source) {
  const std::string code = without_comments(source.text, true);
  const std::vector<std::string_view> lines = split_lines(code);
  const auto at =
      static_cast<std::size_t>(lines[line - 1].data() - code.data()) + lines[line - 1].find(name);
  const std::size_t start = code.find_last_of(";}", at) + 1;
  const std::vector<std::string_view> before =
      words_of(std::string_view(code).substr(start, at - start));
  if (std::none_of(before.begin(), before.end(),
                   [](std::string_view word) { return word == "kernel" || word == "__kernel"; }))
    return fmt::format(
        "`{}` is not a kernel, so the host cannot launch it. Its definition must start with "
        "`kernel void`.",
        name);
  if (const int condition = enclosing_condition(lines, line); condition != 0)
    return fmt::format("the compiler never sees the kernel `{}`: `{}` on {} leaves it out.", name,
                       trimmed(lines[condition - 1]), line_name(source, condition));
  if (code.find(';', at) < code.find('{', at))
    return fmt::format("the kernel `{}` is declared, but has no body.", name);
  return fmt::format("the compiler finds no kernel named `{}`. Does a #define hide or rename it?",
                     name);
}

std::string missing_kernel(const Signature& wanted, const std::vector<Signature>& kernels, int line,
                           const Snapshot& source) {
  if (line != 0)
    return no_kernel_at(wanted.kernel, line, source);
  if (source.text.find(fmt::format("void {}(", wanted.kernel)) != std::string::npos)
    return fmt::format(
        "the kernel `{}` stands inside a comment, where the compiler does not see it.",
        wanted.kernel);
  if (kernels.empty())
    return fmt::format("the file has no kernel. The host asks for one named `{}`.", wanted.kernel);
  std::string names;
  for (const Signature& kernel : kernels)
    names += fmt::format("{}`{}`", names.empty() ? "" : ", ", kernel.kernel);
  return fmt::format(
      "the host asks for a kernel named `{}`, but the file has only {}. The name must match "
      "exactly.",
      wanted.kernel, names);
}

std::string mismatch(const Signature& given, const Signature& wanted) {
  if (given.parameters.size() != wanted.parameters.size())
    return fmt::format("the host passes {} arguments to `{}`, but it takes {}.",
                       wanted.parameters.size(), wanted.kernel, given.parameters.size());
  for (std::size_t i = 0; i < wanted.parameters.size(); ++i)
    if (!fits(given.parameters[i], wanted.parameters[i]))
      return fmt::format(
          "parameter {}, `{}`, is a `{}`, but the host passes a `{}` there. Arguments go by their "
          "place, and a driver converts nothing.",
          i + 1, given.parameters[i].name, spelled(given.parameters[i]),
          spelled(wanted.parameters[i]));
  return {};
}

}  // namespace

Signature parse_signature(std::string_view text) {
  const std::size_t open = text.find('(');
  Signature signature{std::string(words_of(text.substr(0, open)).back())};
  for (std::size_t start = open + 1; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(",)", start), text.size());
    if (words_of(text.substr(start, end - start)).size() > 1)
      signature.parameters.push_back(parse_parameter(text.substr(start, end - start)));
    start = end + 1;
  }
  return signature;
}

std::optional<std::size_t> lanes_of(std::string_view type) {
  const std::size_t digits = std::min(type.find_first_of("0123456789"), type.size());
  const std::string_view scalar = type.substr(0, digits);
  constexpr std::array scalars{"char", "uchar", "short", "ushort", "int",   "uint",
                               "long", "ulong", "half",  "float",  "double"};
  constexpr std::array<std::pair<std::string_view, std::size_t>, 6> widths{
      {{"", 1}, {"2", 2}, {"3", 4}, {"4", 4}, {"8", 8}, {"16", 16}}};
  if (std::find(scalars.begin(), scalars.end(), scalar) != scalars.end())
    for (const auto& [suffix, lanes] : widths)
      if (type.substr(digits) == suffix)
        return lanes;
  return std::nullopt;
}

int kernel_line(const std::string& kernel, const Snapshot& source) {
  const std::string code = without_comments(source.text, true);
  const std::vector<std::string_view> words = words_of(code);
  for (std::size_t i = 1; i < words.size(); ++i)
    if (words[i] == kernel && words[i - 1] == "void")
      return 1 + static_cast<int>(std::count(code.data(), words[i].data(), '\n'));
  return 0;
}

std::optional<Finding> check_signature(const std::string& text,
                                       const std::vector<Signature>& kernels,
                                       const Snapshot& source) {
  const Signature wanted = parse_signature(text);
  const auto given = std::find_if(kernels.begin(), kernels.end(), [&](const Signature& kernel) {
    return kernel.kernel == wanted.kernel;
  });
  int line = kernel_line(wanted.kernel, source);
  const std::string trouble = given == kernels.end() ? missing_kernel(wanted, kernels, line, source)
                                                     : mismatch(*given, wanted);
  if (trouble.empty())
    return std::nullopt;
  if (line == 0 && !kernels.empty())
    line = kernel_line(kernels.front().kernel, source);
  Finding finding = finding_at(FindingKind::signature, source, line, trouble);
  finding.detail = fmt::format("kernel void {}", text);
  return finding;
}

}  // namespace clsandbox
