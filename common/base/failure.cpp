#include "clsandbox/failure.hpp"

#include <fmt/core.h>

#include <filesystem>

namespace clsandbox {

int report_failure() {
  constexpr const char* shortage =
      "clsandbox ran short of memory or threads. Close other programs, or raise any limit that "
      "ulimit -v, -d or -u sets.\n";
  try {
    throw;
  } catch (const Failure& failure) {
    fmt::print(stderr, "{}\n", failure.what());
    return failure.status();
  } catch (const std::filesystem::filesystem_error& error) {
    fmt::print(stderr, "Cannot use {}: {}.\n", error.path1().string(), error.code().message());
    return exit_bad_input;
  } catch (const std::bad_alloc&) {
    std::fputs(shortage, stderr);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::resource_unavailable_try_again)
      throw;
    std::fputs(shortage, stderr);
  }
  return exit_no_device;
}

}  // namespace clsandbox
