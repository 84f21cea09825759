#include <doctest/doctest.h>

#include <future>

#include "check/checker.hpp"
#include "clsandbox/text.hpp"
#include "os/process.hpp"
#include "sheet.hpp"
#include "simulator/setup.hpp"
#include "support/places.hpp"

using namespace clsandbox;
using namespace clsandbox::test;

namespace {

Finished compute_on(const std::string& side, const fs::path& folder) {
  Command command{.words = {(build_folder() / "tests" / "compute_sheets").string(),
                            (folder / side).string(), side}};
  if (side == "simulator")
    command.environment = simulator_environment();
  return run_to_end(command, Milliseconds(1200000));
}

}  // namespace

TEST_CASE("the simulator and the device agree on every built-in function and operator") {
  if (!simulator_available()) {
    skip("Oclgrind is missing");
    return;
  }
  const TemporaryFolder folder;
  auto on_device = std::async(std::launch::async, compute_on, "device", folder.path());
  const Finished simulator = compute_on("simulator", folder.path());
  const Finished device = on_device.get();
  INFO(simulator.errors, device.errors);
  REQUIRE(simulator.ending.status == 0);
  REQUIRE(device.ending.status == 0);
  // Oclgrind tells here of an access out of bounds, or of what it cannot run.
  for (const std::string_view line : split_lines(simulator.errors))
    CHECK(line.ends_with("warnings generated."));

  std::size_t overloads = 0;
  std::size_t rows = 0;
  for (const Sheet& sheet : wanted_sheets()) {
    const FilledSheet filled(sheet);
    std::string differences;
    for (const std::string& line :
         filled.differences(read_file(folder.path() / "simulator" / sheet.name),
                            read_file(folder.path() / "device" / sheet.name)))
      differences += "\n" + line;
    CHECK_MESSAGE(differences.empty(), sheet.name, differences);
    for (const Function& function : sheet.functions)
      overloads += function.overloads.size();
    rows += filled.rows();
  }
  MESSAGE(overloads, " statements, on ", rows, " rows of values");

  const std::vector<std::string_view> printed = split_lines(simulator.output);
  const std::vector<std::string_view> wanted = split_lines(device.output);
  REQUIRE(printed.size() == wanted.size());
  for (std::size_t i = 0; i < printed.size(); ++i)
    CHECK(std::string(printed[i]) == std::string(wanted[i]));
}
