#pragma once

#include <array>
#include <string>
#include <vector>

#include "clsandbox/failure.hpp"
#include "clsandbox/types.hpp"

namespace clsandbox {

struct Parameter {
  std::string qualifier;  ///< "global", "constant", "local", "read_only", "write_only" or empty.
  /// Without its star. A type of numbers has its usual name, such as "uint" or "float4".
  std::string type;
  bool pointer = false;
  std::string name;

  // Only a compiler tells these.
  std::string typedef_name;  ///< What the source calls `type`.
  bool is_const = false;     ///< Of what it points to.
  StructLayout layout;

  /// The cells that one element takes up: 4 for a float4, and a structure's bytes.
  std::size_t lanes() const;
  /// Such as "global float *".
  std::string spelled() const;
};

struct Signature {
  std::string kernel;
  std::vector<Parameter> parameters;
  std::array<std::size_t, 3> required_group{};  ///< From reqd_work_group_size; else zeros.
};

/// Takes a signature as a Contract or a case sheet states it, without a source around it.
Signature parse_signature(std::string_view text);

/// The line on which a function of this name that returns nothing is first declared, or 0.
int kernel_line(const std::string& kernel, std::string_view source);

/// A fault at one line of Snapshot::text.
struct BadSource : BadInput {
  BadSource(int at_line, const std::string& message) : BadInput(message), line(at_line) {}
  int line;
};

}  // namespace clsandbox
