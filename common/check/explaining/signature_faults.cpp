#include "check/explaining/signature_faults.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "check/place.hpp"
#include "clsandbox/text.hpp"
#include "job/elements.hpp"
#include "job/launching.hpp"
#include "source/tokens.hpp"
#include "source/type_names.hpp"

namespace clsandbox {
namespace {

bool fits(const Parameter& given, const Parameter& wanted) {
  // Any structure may do, until its layout is compared with the case's.
  const bool same_type = given.type == wanted.type || given.typedef_name == wanted.type ||
                         (given.layout.size != 0 && !number_type(wanted.type));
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
  const std::vector<Token> before = tokens_of(std::string_view(code).substr(start, at - start));
  if (std::none_of(before.begin(), before.end(), [](const Token& token) {
        return token.text == "kernel" || token.text == "__kernel";
      }))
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
          i + 1, given.parameters[i].name, given.parameters[i].spelled(),
          wanted.parameters[i].spelled());
  return {};
}

std::optional<Finding> check_signature(const std::string& text,
                                       const std::vector<Signature>& kernels,
                                       const Snapshot& source) {
  const Signature wanted = parse_signature(text);
  const auto given = std::find_if(kernels.begin(), kernels.end(), [&](const Signature& kernel) {
    return kernel.kernel == wanted.kernel;
  });
  int line = kernel_line(wanted.kernel, source.text);
  const std::string trouble = given == kernels.end() ? missing_kernel(wanted, kernels, line, source)
                                                     : mismatch(*given, wanted);
  if (trouble.empty())
    return std::nullopt;
  if (line == 0 && !kernels.empty())
    line = kernel_line(kernels.front().kernel, source.text);
  Finding finding = finding_at(FindingKind::signature, source, line, trouble);
  finding.detail = fmt::format("kernel void {}", text);
  return finding;
}

/// "16 bytes: float mass at 0, float velocity[2] at 8"
std::string layout_text(const StructLayout& layout) {
  std::string text = fmt::format("{} bytes", layout.size);
  for (const StructField& field : layout.fields)
    text += fmt::format("{} {} {}{} at {}", &field == layout.fields.data() ? ":" : ",",
                        NumberType{field.type}.name(), field.name,
                        field.count == 1 ? "" : fmt::format("[{}]", field.count), field.offset);
  return text;
}

/// Members may have other names, and be grouped in other ways.
bool same_numbers(const StructLayout& one, const StructLayout& other) {
  for (std::size_t byte = 0; one.size == other.size && byte < one.size; ++byte)
    if (scalar_at(Scalar::u8, one, byte) != scalar_at(Scalar::u8, other, byte))
      return false;
  return one.size == other.size;
}

std::string misfit(const Case& job, const Launch& launch, const Signature& kernel) {
  if (const auto& required = kernel.required_group;
      required[0] != 0 && required != shape_of(launch).group)
    return fmt::format(
        "reqd_work_group_size ties {} to groups of {}×{}, but the host chooses other sizes too.",
        kernel.kernel, required[0], required[1]);
  const std::vector<std::size_t> passed = passed_arguments(job, launch);
  for (std::size_t i = 0; i < std::min(passed.size(), kernel.parameters.size()); ++i)
    if (const StructLayout& layout = layout_of(job.arguments[passed[i]]);
        layout.size != 0 && !same_numbers(layout, kernel.parameters[i].layout))
      return fmt::format("the structure of `{}` takes {}. The host's takes {}.",
                         kernel.parameters[i].name, layout_text(kernel.parameters[i].layout),
                         layout_text(layout));
  return {};
}

}  // namespace

std::vector<Finding> check_signatures(Contract& contract, const std::vector<Signature>& kernels,
                                      const Snapshot& source) {
  try {
    if (contract.derive)
      contract = contract.derive(source, kernels);
  } catch (const BadSource& fault) {
    return {finding_at(FindingKind::signature, source, fault.line, fault.what())};
  }
  std::vector<Finding> findings;
  for (const std::string& signature : contract.signatures)
    if (auto finding = check_signature(signature, kernels, source))
      findings.push_back(std::move(*finding));
  return findings;
}

std::optional<Finding> check_launches(const Case& job, const std::vector<Signature>& kernels,
                                      const Snapshot& source) {
  for (const Signature& kernel : kernels)
    for (const Launch& launch : job.launches)
      if (const std::string trouble =
              launch.kernel == kernel.kernel ? misfit(job, launch, kernel) : "";
          !trouble.empty()) {
        Finding finding = finding_at(FindingKind::signature, source,
                                     kernel_line(kernel.kernel, source.text), trouble);
        finding.example = job.label;
        return finding;
      }
  return std::nullopt;
}

}  // namespace clsandbox
