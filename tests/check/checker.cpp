#include <cmath>
#include <thread>

#include "check/checking.hpp"
#include "check/explaining/compiler_log.hpp"
#include "clsandbox/building_cases.hpp"
#include "clsandbox/failure.hpp"

using namespace clsandbox;
using test::says;
using test::sum_with;

namespace {

Finding first_finding(Checker& checker, const Snapshot& source,
                      const Contract& contract = test::contract_of("sum")) {
  const Verdict verdict = checker.check(source, contract).value();
  REQUIRE(!verdict.passed);
  return verdict.findings.at(0);
}

Contract sum_within(const Budget& budget) {
  Contract contract = test::contract_of("sum");
  contract.showcase = nullptr;
  contract.cases = [budget] {
    const std::vector<float> ones(64, 1);
    Case only = ListSize{64, 64}.run(
        "sum", {input("a", ones), input("b", ones), output("out", std::vector<float>(64, 2)),
                uint_value("n", 64)});
    only.budgets = {budget};
    return std::vector{only};
  };
  return contract;
}

}  // namespace

TEST_CASE("seeded numbers and tolerances are the same everywhere") {
  CHECK(Random(0).bits() == 0xE220A839);  // The published first value of SplitMix64.
  Sums sums(1);
  sums.add(0, 3);
  sums.add(0, -1);
  CHECK(sums.values() == std::vector{2.0F});
  CHECK(sums.tolerance() == Tolerance{std::ldexp(10 * 4, -24)});
}

TEST_CASE("a finding comes before the decision, and shows its case") {
  if (!test::with_simulator())
    return;
  Checker checker(test::cpu());
  std::string order;
  const CheckEvents events{
      [&](const Verdict&) { order += "found "; },
      [&](const Verdict& verdict) { order += verdict.held() ? "held" : "live"; }};
  const Verdict wrong = checker
                            .check(sum_with("if (i < n) out[i] = i == 2 ? 9 : a[i] + b[i];\nif (i "
                                            "== 0) printf(\"n is %u\\n\", n);"),
                                   test::contract_of("sum"), events)
                            .value();
  CHECK(order == "found live");
  CHECK(wrong.shown_case == "n = 3, groups of 2");
  CHECK(wrong.printed == "n is 3\n");
  REQUIRE(wrong.shown.size() == 3);
  CHECK(wrong.shown[2].wrong == std::vector{false, false, true});
  CHECK(wrong.shown[2].values[2] == 9);
  CHECK(wrong.shown[2].expected[2] ==
        doctest::Approx(wrong.shown[0].values[2] + wrong.shown[1].values[2]));

  order.clear();
  checker.check(sum_with("out[i] = a[i] + b[i];"), test::contract_of("sum"), events);
  CHECK(order == "found held");
}

TEST_CASE("a finding names the included file that it is in") {
  if (!test::with_simulator())
    return;
  const TemporaryFolder folder;
  write_file(folder.path() / "sum.cl",
             "#include \"add.cl\"\nkernel void sum(global const float *a, global const float *b, "
             "global float *out, uint n) {\n  if (get_global_id(0) < n)\n    out[get_global_id(0)] "
             "= add(a, b);\n}");
  Checker checker(std::nullopt);
  for (const std::string term : {"y[1000]", "z"}) {
    write_file(folder.path() / "add.cl",
               "\r\nfloat add(global const float *x, global const float *y) {\r\n  return *x + " +
                   term + ";\r\n}");
    const Finding finding = first_finding(checker, take_snapshot(folder.path() / "sum.cl"));
    CHECK(finding.file.filename() == "add.cl");
    CHECK(finding.line == 3);
    CHECK(says(finding.message, "Line 3 of add.cl"));
  }
}

TEST_CASE("budgets are counted exactly") {
  if (!test::with_simulator())
    return;
  Checker checker(std::nullopt);
  // Two requests for each of three buffers, each within one segment.
  const Snapshot straight = sum_with("barrier(CLK_LOCAL_MEM_FENCE);\nout[i] = a[i] + b[i];");
  for (const auto& [what, exact] :
       {std::pair(Counted::global_loads, 128), std::pair(Counted::global_stores, 64),
        std::pair(Counted::segments, 6), std::pair(Counted::barriers, 1)}) {
    CHECK(checker.check(straight, sum_within({what, 1.0 * exact, 1, "case"}))->passed);
    CHECK(first_finding(checker, straight, sum_within({what, exact - 0.5, 1, "case"})).kind ==
          FindingKind::over_budget);
  }
  const Finding strided =
      first_finding(checker, sum_with("i = i % 2 * 32 + i / 2;\nout[i] = a[i] + b[i];"),
                    sum_within({Counted::segments, 6, 1, "case", "Keep neighbours together."}));
  CHECK(strided.line == 4);
  CHECK(says(strided.message, "takes 12 "));
  CHECK(says(strided.message, "Keep neighbours together."));
}

TEST_CASE("a cancelled check leaves the next one its own verdict") {
  for (const std::string no_simulator : {"", "1"}) {
    const test::Setting setting("CLSANDBOX_NO_SIMULATOR", no_simulator);
    Checker checker(test::cpu());
    for (const int delay : {0, 60, 1500}) {
      std::stop_source stop;
      const std::jthread later([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(delay));
        stop.request_stop();
      });
      const auto verdict = checker.check(sum_with("while (*(volatile global float *)a != 0) {}"),
                                         test::contract_of("sum"), {}, stop.get_token());
      CHECK((!verdict || verdict->findings.at(0).kind == FindingKind::timeout));
    }
    CHECK(checker.check(test::right_sum(), test::contract_of("sum"))->passed);
  }
}

TEST_CASE("without the simulator, the device finds what it can and a pass is provisional") {
  const test::Setting setting("CLSANDBOX_NO_SIMULATOR", "1");
  CHECK_THROWS_AS(Checker{std::nullopt}, NoDevice);
  Checker checker(test::cpu());
  const std::pair<const char*, FindingKind> faults[] = {
      {"out[i] = a[i] + b[i];", FindingKind::out_of_bounds},
      {"if (i < n) out[(int)i - 1] = a[i] + b[i];", FindingKind::out_of_bounds},
      {"*(volatile global float *)(size_t)(n * 4) = 1;", FindingKind::crash},
      {"local float huge[1 << 26]; huge[i] = a[0]; barrier(CLK_LOCAL_MEM_FENCE); out[0] = huge[n];",
       FindingKind::crash},
      {"if (i + 1 < n) out[i] = a[i] + b[i];", FindingKind::unwritten_output},
      {"if (i < n) out[i] = (((global float *)a)[i] += b[i]);", FindingKind::wrong_result},
      {"out[i] = c[i];", FindingKind::compile_error}};
  for (const auto& fault : faults)
    CHECK_MESSAGE(first_finding(checker, sum_with(fault.first)).kind == fault.second,
                  std::string(fault.first));
  CHECK(first_finding(checker, sum_with("\nout[i] = c[i];")).line == 4);

  const Verdict verdict =
      checker.check(take_snapshot(test::data("verdicts/sum/typedefs.cl")), test::contract_of("sum"))
          .value();
  CHECK(verdict.passed);
  CHECK(!verdict.simulated);
  CHECK(says(verdict.caveat, "races"));
}

TEST_CASE("without the simulator, a CPU device goes before a GPU") {
  const test::Setting setting("CLSANDBOX_NO_SIMULATOR", "1");
  // Any use of this device throws, since no driver lists it.
  Checker checker(DeviceInfo{.platform = "None", .name = "Absent", .type = DeviceType::gpu});
  prepare_machine();
  CHECK(first_finding(checker, sum_with("out[i] = i < n ? a[i] + b[i] : 0;")).kind ==
        FindingKind::out_of_bounds);
  CHECK_THROWS_AS(checker.check(test::right_sum(), test::contract_of("sum")), NoDevice);
}

TEST_CASE("a kernel that the simulator holds is never sent to the device") {
  if (!test::with_simulator())
    return;
  Checker checker(DeviceInfo{.platform = "None", .name = "Absent", .type = DeviceType::gpu});
  CHECK(
      checker
          .check(sum_with("if (i < n || n > 400) out[i] = a[i] + b[i];"), test::contract_of("sum"))
          ->held());
  CHECK_THROWS_AS(checker.check(test::right_sum(), test::contract_of("sum")), NoDevice);
}

TEST_CASE("code that only the device can build passes provisionally") {
  if (!test::with_simulator() || !says(test::cpu().platform, "Portable"))
    return test::skip("it needs PoCL, which has inline assembly");
  const Snapshot source =
      sum_with("__asm__ volatile(\"\" : \"+r\"(i));\nif (i < n) out[i] = a[i] + b[i];");
  const Verdict verdict = Checker(test::cpu()).check(source, test::contract_of("sum")).value();
  INFO(describe("sum", verdict));
  if (test::cpu().driver_version.starts_with("6."))
    CHECK(says(verdict.findings.at(0).message, "or the driver's"));
  else
    CHECK(verdict.passed);
  CHECK(!verdict.simulated);
  CHECK(!Checker(std::nullopt).check(source, test::contract_of("sum"))->passed);
}

TEST_CASE("a right kernel that PoCL miscompiles passes, and no finding is announced on the way") {
  const Snapshot source = take_snapshot(test::data("verdicts/dot/tree_of_neighbours.cl"));
  for (const char* no_simulator : {"", "1"}) {
    const test::Setting setting("CLSANDBOX_NO_SIMULATOR", no_simulator);
    int announced = 0;
    const Verdict verdict = Checker(test::cpu())
                                .check(source, test::contract_of("dot"),
                                       {.found = [&](const Verdict&) { ++announced; }})
                                .value();
    CHECK(verdict.passed);
    CHECK(announced == 0);
    CHECK(says(verdict.caveat, "optimiser") == verdict.unoptimised);
  }
}

TEST_CASE("a wrong vector is named as the kernel indexes it") {
  const Snapshot source = test::kernel_text(
      "kernel void tint(global const uchar4 *in, global uchar4 *out, int w, int h, float4 gain) {\n"
      "  int x = get_global_id(0), y = get_global_id(1);\n"
      "  if (x < w && y < h)\n"
      "    out[y * w + x] = convert_uchar4_sat(convert_float4(in[y * w + x]) * (float4)(gain.xyz, "
      "0));\n}\n");
  const Verdict verdict = Checker(test::cpu()).check(source, test::contract_of("tint")).value();
  CHECK(says(verdict.findings.at(0).message, "out[0].w (row 0, column 0)"));
}

TEST_CASE("a near miss is not taken for a swap of red and blue") {
  const Snapshot source = test::kernel_text(
      "kernel void grayscale(read_only image2d_t in, write_only image2d_t out) {\n"
      "  int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
      "  if (any(at >= get_image_dim(in))) return;\n"
      "  float4 p = read_imagef(in, at);\n"
      "  p.xyz = dot(p.xyz, (float3)(0.21f, 0.72f, 0.07f));\n"
      "  write_imagef(out, at, p);\n}\n");
  const Verdict verdict =
      Checker(test::cpu()).check(source, test::contract_of("grayscale")).value();
  CHECK(!says(verdict.findings.at(0).message, "swapped"));
}

TEST_CASE("a device with small groups runs the cases that fit") {
  const DeviceInfo device = test::cpu();
  if (!says(device.platform, "Portable"))
    return test::skip("it needs PoCL, whose limit can be set");
  const test::Setting limit("POCL_MAX_WORK_GROUP_SIZE", "4");
  const test::Setting setting("CLSANDBOX_NO_SIMULATOR", "1");
  const Verdict verdict =
      Checker(device).check(test::right_sum(), test::contract_of("sum")).value();
  CHECK(verdict.passed);
  CHECK(says(verdict.caveat, "groups of at most 4"));
}

TEST_CASE("the user's settings for Oclgrind change no verdict") {
  if (!test::with_simulator())
    return;
  const test::Setting quick("OCLGRIND_QUICK", "1");
  CHECK(Checker(std::nullopt).check(test::right_sum(), test::contract_of("sum"))->passed);
}

TEST_CASE("each driver's log gives the line and the advice") {
  const Snapshot source = sum_with("out[i] = sqrtf(a[i]);");
  for (const std::string log :
       {"error: /home/a b/.cache/pocl/tempfile_x.cl:3:10: implicit declaration of function 'sqrtf' "
        "is invalid in OpenCL\n",
        "error: /tmp/tempfile_x.cl:3:10 <Spelling=/tmp/tempfile_x.cl:1:2>: use of undeclared "
        "identifier 'sqrtf'\n",
        "input.cl:3:10: error: implicit declaration of function 'sqrtf' is invalid in "
        "OpenCL\nout[i] = sqrtf(a[i]);\n  ^\n",
        "<kernel>:3:10: error: implicit declaration of function 'sqrtf' is invalid in OpenCL\n"}) {
    const std::vector<Finding> findings = compile_errors(log, source);
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].message == "Line 3: OpenCL C has no sqrtf. Write sqrt.");
    CHECK(says(findings[0].detail, "kernel.cl:3:10: error: "));
  }
  CHECK(compile_errors("ptxas fatal   : Unresolved extern function 'sqrtf'", source).at(0).line ==
        3);
  CHECK(compile_errors("out of luck", source).at(0).detail == "out of luck");
}
