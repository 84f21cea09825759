#pragma once

#include <optional>
#include <string_view>

#include "clsandbox/files.hpp"

namespace clsandbox::test {

/// A program of this build, such as "clsandbox" or "11_life".
fs::path program(std::string_view name);

/// A file or folder under tests/data.
fs::path data(std::string_view name);

/// The public sample files, which are not part of the repository: $CLSANDBOX_SAMPLES, or
/// shared/samples beside the checkout. Without them, this prints that the test is skipped.
std::optional<fs::path> samples();

/// Prints that the running test is skipped, for want of a package. CI installs them all, so with
/// CI=true the test fails.
void skip(std::string_view reason);

/// The same for want of what no package gives, such as a GPU. It never fails.
void leave_out(std::string_view reason);

/// The build folder.
fs::path build_folder();

}  // namespace clsandbox::test
