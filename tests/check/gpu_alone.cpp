// A machine with no simulator and no CPU device. The CPU device plays its GPU.

#include <fmt/core.h>

#include "check/checking.hpp"
#include "clsandbox/snapshot.hpp"
#include "devices/probe_messages.hpp"
#include "whole_course/chosen_steps.hpp"

using namespace clsandbox;

namespace {

struct GpuAlone {
  static std::string machine_with(const DeviceInfo& device) {
    std::string digits;
    for (const unsigned char byte : encode(Machine{.devices = {device}}))
      digits += fmt::format("{:02x}", byte);
    return digits;
  }
  static DeviceInfo as_gpu(DeviceInfo device) {
    device.type = DeviceType::gpu;
    return device;
  }
  Verdict check(const Snapshot& source) {
    return checker.check(source, test::contract_of("sum")).value();
  }
  /// A right `sum`, with `more` on line 4 and `helpers` on line 1.
  Verdict check(const std::string& helpers, const std::string& more) {
    return check(test::kernel_text(fmt::format(
        "{}\nkernel void sum(global const float *a, global const float *b, global float *out, "
        "uint n)\n{{ uint i = get_global_id(0); volatile int yes = 1;\n{}\n"
        "if (i < n) out[i] = a[i] + b[i]; }}\n",
        helpers, more)));
  }

  DeviceInfo gpu = as_gpu(test::cpu());
  test::Setting machine{"CLSANDBOX_MACHINE", machine_with(gpu)};
  test::Setting no_simulator{"CLSANDBOX_NO_SIMULATOR", "1"};
  Checker checker{gpu};
};

}  // namespace

TEST_CASE_FIXTURE(GpuAlone, "on a GPU alone, each kind of endless loop is stopped at its line") {
  const std::vector<std::tuple<std::string, std::string, int>> endless{
      {"", "while (yes) {}", 4},
      {"", "for(;;);", 4},
      {"", "for (int k = 0; k < 2 || yes; k = min(k, 1)) continue;", 4},
      {"", "do { barrier(CLK_LOCAL_MEM_FENCE); } while (yes);", 4},
      {"", "again: if (yes) goto again; else yes = 0;", 4},
      {"", "for (ushort k = 0; i == 0 && k < n; ++k) yes = 1;", 4},
      {"#define SPIN(c) while (c) {}", "SPIN(yes)", 1},
      {"int spin(void); int two() { return spin(); } int spin(void) { volatile int y = 1; "
       "while (y) {} return 0; }",
       "for (int k = 0; k < 100000; ++k) yes += two();", 1}};
  for (const auto& one : endless) {
    const Verdict verdict = check(std::get<0>(one), std::get<1>(one));
    INFO(std::get<1>(one), describe("sum", verdict));
    REQUIRE(verdict.held());
    CHECK(verdict.findings[0].line == std::get<2>(one));
    CHECK(test::says(verdict.findings[0].message, "turns of this loop"));
  }
}

TEST_CASE_FIXTURE(GpuAlone, "on a GPU alone, loops that end are left as they are") {
  const Verdict verdict = check(
      "#define ONCE(x) do { x; } while (0) /* for (;;) */",
      "int sum = 0; for (int k = 0; k < 9; ++k) if (k == 3) continue; else if (k == 6) break; "
      "else sum += k; ONCE(sum -= 12); if (yes) goto out; else sum = 5; out: i += sum;");
  INFO(describe("sum", verdict));
  CHECK(verdict.passed);
  CHECK_FALSE(verdict.simulated);
}

TEST_CASE_FIXTURE(GpuAlone, "on a GPU alone, a loop that cannot be bounded is not run") {
  const Verdict verdict = check("#define EVER (;;)", "for EVER {}");
  REQUIRE(verdict.held());
  CHECK(test::says(verdict.findings[0].message, "was not tried"));
}

TEST_CASE_FIXTURE(GpuAlone, "on a GPU alone, every demo runs and every solution passes") {
  for (const auto& [step, shipped, solution, includes] : test::chosen_steps()) {
    const Verdict verdict = checker.check(take_snapshot(solution, includes), step.contract).value();
    const std::string report = describe(step.name, verdict);
    const bool fine = step.is_checked() ? verdict.passed : !verdict.held();
    CHECK_MESSAGE(fine, report);
  }
}
