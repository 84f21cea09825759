#include "check/host/memory.hpp"

#include <fmt/core.h>

#include "clsandbox/text.hpp"
#include "tracing/call_log.hpp"

namespace clsandbox {
namespace {

/// One of the report's stacks: what follows `heading`, up to an empty line.
std::string_view stack_after(std::string_view report, std::string_view heading) {
  const std::size_t at = report.find(heading);
  if (at == std::string_view::npos)
    return {};
  return report.substr(at, report.find("\n\n", at) - at);
}

/// The innermost line of the C file in a stack whose frames end in "(MODULE+0xOFFSET)".
int own_line(const HostProgram& program, std::string_view stack) {
  const std::string module = program.sanitized_executable().filename().string() + "+0x";
  std::vector<Callers> frames;
  for (const std::string_view frame : split_lines(stack))
    if (const std::size_t at = frame.find(module); at != std::string_view::npos)
      frames.push_back(
          {std::strtoull(std::string(frame.substr(at + module.size())).c_str(), nullptr, 16)});
  for (const CallSite& site : find_call_sites(program.sanitized_executable(), frames))
    if (site.file.filename() == program.source().path.filename())
      return site.line;
  return 0;
}

/// From "... 40-byte region" or "'name' (line 12) <== Memory access at ...".
std::string array_in(const HostProgram& program, std::string_view report) {
  for (const std::string_view row : split_lines(report)) {
    const int made = row.find("-byte region") == std::string_view::npos
                         ? 0
                         : own_line(program, stack_after(report, "allocated by"));
    if (made != 0) {
      const std::string_view before = row.substr(0, row.find("-byte region"));
      return fmt::format("the {} bytes that line {} allocates",
                         before.substr(before.rfind(' ') + 1), made);
    }
    const std::size_t open = row.find('\'');
    if (open != std::string_view::npos &&
        (row.find("<== Memory access") != row.npos || row.find("global variable") != row.npos))
      return fmt::format("the variable {}", row.substr(open, row.find('\'', open + 1) - open + 1));
  }
  return {};
}

}  // namespace

std::optional<Finding> host_memory_fault(const HostEvidence& evidence) {
  const HostProgram& program = evidence.program;
  const std::string report = program.run_sanitized(evidence.run, evidence.setup);
  const std::string_view stack = stack_after(report, "ERROR: AddressSanitizer: ");
  const auto says = [&](std::string_view words) { return stack.find(words) != stack.npos; };
  const int line = own_line(program, stack);
  const bool in_opencl = says("libOpenCL") || says("clsandbox-layer") || line == 0;
  const std::string who = fmt::format("{} {}", in_opencl ? "an OpenCL call" : "the program",
                                      says("WRITE") ? "writes" : "reads");
  const std::string array = array_in(program, report);

  FindingKind kind = FindingKind::crash;
  std::string sentence;
  if (says("-buffer-") && !array.empty()) {
    kind = FindingKind::out_of_bounds;
    sentence = fmt::format("{} outside {}, in the host's memory.{}", who, array,
                           in_opencl ? " Whatever OpenCL is pointed at must hold as many bytes as "
                                       "the call's sizes say."
                                     : "");
  } else if (says("use-after-free") && !array.empty()) {
    sentence = fmt::format("{} {}, after line {} has freed them.", who, array,
                           own_line(program, stack_after(report, "freed by")));
  } else if (says("double-free") && line != 0) {
    sentence = "this frees or releases something for the second time.";
  } else if ((says("SEGV") || says("use-after-free")) && line != 0) {
    sentence = in_opencl
                   ? "the program dies inside this call. Is each handle and each pointer that "
                     "it is given valid, and not yet released?"
                   : "the program dies here, through a pointer that leads nowhere.";
  } else {
    return std::nullopt;
  }
  if (line == 0)
    sentence[0] = 'A';
  return Finding{kind, program.source().path, line,
                 line == 0 ? sentence : fmt::format("Line {}: {}", line, sentence)};
}

}  // namespace clsandbox
