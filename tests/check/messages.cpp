// Whether what a finding says fits the code that it is about.

#include <fmt/core.h>

#include "check/checking.hpp"
#include "check/explaining/compiler_log.hpp"

using namespace clsandbox;
using test::says;
using test::sum_with;

namespace {

/// A transpose through a local tile, whose second guard is given. The store is on line 8, or on 9
/// if `guard` ends a line.
Snapshot transpose_with(const std::string& guard, const std::string& tile_index = "x * side + y") {
  return test::kernel_text(fmt::format(
      "kernel void transpose(global const float *in, global float *out, local float *tile,\n"
      "                      uint width, uint height) {{\n"
      "  uint side = get_local_size(0), x = get_local_id(0), y = get_local_id(1), unset;\n"
      "  uint left = get_group_id(0) * side, top = get_group_id(1) * side;\n"
      "  if (left + x < width && top + y < height)\n"
      "    tile[y * side + x] = in[(top + y) * width + left + x];\n"
      "  barrier(CLK_LOCAL_MEM_FENCE);\n"
      "  {} out[(left + y) * height + top + x] = tile[{}];\n}}\n",
      guard, tile_index));
}

Verdict simulated(const Snapshot& source, const std::string& step) {
  static Checker checker(std::nullopt);
  return checker.check(source, test::contract_of(step)).value();
}

}  // namespace

TEST_CASE("messages: advice on a compiler's error fits the line") {
  if (!test::with_simulator())
    return;
  struct Row {
    std::string line, advice, not_said = "`";
  };
  const Row rows[] = {
      {"uchar4 u = 0; u = (u + u) / 4;", "convert_int4(v)", "0.5f"},
      {"short2 u = 0; u = 3 * u;", "convert_short2_sat", "0.5f"},
      {"float4 v = 0; v = v * 0.5;", "0.5f", "convert"},
      {"int2 v = 0; v = v * 0.5f;", "convert_float2(v)", "instead"},
      {"int4 v = 0; v = v + get_local_id(0);", "(int)x", "0.5f"},
      {"uchar4 u = 0; float4 v = u;", "Write convert_float4(v)"},
      {"float4 v = 0; uchar4 u = (uchar4)v;", "Write convert_uchar4(v)"},
      {"float4 v = 0; float2 w = v;", "number of components", "convert"},
      {"float4 v = 0; out[i] = v;", "Take one component"},
      {"float4 v = float4(1, 2, 3, 4);", "(float4)(...)"},
      {"float4 v = convert_float4((int4)(1)) int k;", "semicolon", "parenthes"},
      {"float t[4]; memset(t, 0, sizeof t);", "in a loop", "spelling"},
      {"memcpy(out, a, n);", "C library", "spelling"},
      {"out[i] = *(float *)malloc(4);", "cannot allocate", "spelling"},
      {"out[i] = rand();", "hash", "spelling"},
      {"out[i] = memset;", "is declared here", "C library"},
      {"out[i] = work_group_size;", "named 'work_group_size'", "2.0"},
      {"out[i] = work_group_reduce_add(a[i]);", "2.0"},
      {"out[i] = tanhf(a[i]);", "Write tanh."},
      {"out[i] = abs(a[i]);", "fabs"},
      {"out[i] = a[i] % 2;", "fmod"},
      {"out[i] = a[i][0];", "y * width + x"},
      {"atomic_add(out, 1.0f);", "only atomic_xchg takes a float"},
      {"int k = 0; atomic_inc(&k);", "global or local memory", "Give both"},
      {"__syncthreads();", "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE"},
      {"atomicInc(out, 9);", "wraps to 0"},
      {"i = blockIdx.y * blockDim.y + threadIdx.y;", "get_global_id(1)", "(0)"},
      {"out[i] = a[i]\u00A0+ b[i];", "no-break space"},
  };
  for (const Row& row : rows) {
    const Finding finding = simulated(sum_with(row.line), "sum").findings.at(0);
    INFO(row.line, "\n", finding.message, "\n", finding.detail);
    CHECK(finding.kind == FindingKind::compile_error);
    CHECK(finding.line == 3);
    CHECK(says(finding.message, row.advice));
    CHECK_FALSE(says(finding.message, row.not_said));
  }
}

TEST_CASE("messages: a comma is called a vector only where it looks like one") {
  const auto advice = [](const std::string& line) {
    const std::vector<Finding> found =
        suspicious_lines("input.cl:3:9: warning: expression result unused", sum_with(line));
    return found.empty() ? "" : found[0].message;
  };
  CHECK(says(advice("float2 v = (a[i], b[i]);"), "(float2)(a, b)"));
  CHECK(says(advice("out[i] = a[i, 0];"), "not two indices"));
  CHECK(advice("out[i] + fmax(a[i], b[i]);").empty());
}

TEST_CASE("messages: a kernel that the compiler does not see is not called a plain function") {
  if (!test::with_simulator())
    return;
  const std::string sum =
      "void sum(global const float *a, global const float *b, global float *out, uint n) {}\n";
  const std::pair<std::string, std::string> files[] = {
      {"#ifdef TILE\nkernel " + sum + "#endif\n", "'#ifdef TILE' on line 1"},
      {"#if 1\n#if 0\n#endif\n#else\n__kernel\n" + sum + "#endif\n", "'#else' on line 4"},
      {"/* kernel " + sum + "*/\n", "inside a comment"},
      {"kernel void other() {}\n" + sum, "must start with 'kernel void'"}};
  for (const auto& file : files) {
    const Finding finding = simulated(test::kernel_text(file.first), "sum").findings.at(0);
    CHECK_MESSAGE(says(finding.message, file.second), finding.message);
  }
}

TEST_CASE("messages: one wrong guard gets one finding, and garbage leads only if it is the cause") {
  if (!test::with_simulator())
    return;
  for (const std::string end : {" ", "\n"}) {
    const Verdict verdict =
        simulated(transpose_with("if (left + x < width && top + y < height)" + end), "transpose");
    INFO(describe("transpose", verdict));
    REQUIRE(verdict.findings.size() == 1);
    CHECK(verdict.findings[0].kind == FindingKind::out_of_bounds);
    CHECK(verdict.findings[0].line == (end == " " ? 8 : 9));
    CHECK(says(verdict.findings[0].message, "look at the guard"));
    CHECK(verdict.findings[0].example == verdict.shown_case);
  }
  const Verdict unset =
      simulated(transpose_with("if (top + x < height && left + y < width)", "unset"), "transpose");
  CHECK(unset.findings.at(0).kind == FindingKind::uninitialised);
}

TEST_CASE("messages: a wrong value shows the inputs that it came from") {
  if (!test::with_simulator())
    return;
  const Verdict verdict =
      simulated(sum_with("if (i < n) out[i] = a[i] + b[i == 2 ? 0 : i];"), "sum");
  const std::string report = describe("sum", verdict);
  INFO(report);
  CHECK(says(report, fmt::format("a[2] = {:.7g}\n", verdict.shown.at(0).values.at(2))));
  CHECK(says(report, fmt::format("b[0] = {:.7g}\n", verdict.shown.at(1).values.at(0))));
  CHECK_FALSE(says(report, "b[2]"));

  // Nothing went into this one, so the case's own inputs are shown.
  const Verdict constant = simulated(sum_with("if (i < n) out[i] = 1e30f;"), "sum");
  CHECK(says(constant.findings.at(0).detail,
             fmt::format("b[0] = {:.7g}", constant.shown.at(1).values.at(0))));
}

TEST_CASE("messages: bytes that wrap are named, with the pixels behind them") {
  if (!test::with_simulator())
    return;
  const Finding finding =
      simulated(
          test::kernel_text(
              "kernel void half_size(global const uchar4 *in, global uchar4 *out, int width,\n"
              "                      int height, int row) {\n"
              "  int x = get_global_id(0), y = get_global_id(1), k = 2 * (y * row + x);\n"
              "  if (x < width && y < height) out[y * width + x] =\n"
              "    (in[k] + in[k + 1] + in[k + row] + in[k + row + 1]) / (uchar)4;\n}\n"),
          "half_size")
          .findings.at(0);
  CHECK_MESSAGE(says(finding.message, "wraps at 256"), finding.message);
  CHECK_MESSAGE(says(finding.detail, "in[1] = ("), finding.detail);
}
