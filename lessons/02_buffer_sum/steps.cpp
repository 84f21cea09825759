#include <algorithm>
#include <array>
#include <clsandbox/steps.hpp>
#include <cmath>

#include "host_exercise.hpp"

using namespace clsandbox;

namespace {

Case sum_case(const ListSize& size) {
  Random random = size.random();
  const std::vector<float> a = random.floats(size.n, size.draw);
  const std::vector<float> b = random.floats(size.n, size.draw);
  std::vector<float> out(size.n);
  std::ranges::transform(a, b, out.begin(), std::plus());
  // Every save makes its cases, so a million sums share one tolerance.
  Tolerance allowed{2e-6};
  if (!size.device_only) {
    allowed.resize(size.n);
    for (std::size_t i = 0; i < size.n; ++i)
      allowed[i] = 6e-7 * (std::abs(a[i]) + std::abs(b[i]));
  }
  return size.run(
      "sum", {input("a", a), input("b", b), output("out", out, allowed),
              uint_value("n", size.n)});
}

/// The first kernel has no guard, so it gets exactly one work-item an
/// element.
Case add_case(const ListSize& size) {
  Case exact = sum_case(size);
  exact.arguments.pop_back();
  exact.launches[0].kernel = "add";
  return exact;
}

/// Among them are those that tempt a short cut: 0, 1 and -1.
float factor_for(const ListSize& size) {
  switch (size.draw) {
    case Draw::ordinary:
      break;
    case Draw::ties:
      return 1;
    case Draw::tiny:
      return 0.75F;
    case Draw::ends:
      return 3e-9F;
    case Draw::lowest:
      return 1e15F;
    case Draw::highest:
      return -1e15F;
  }
  return std::array{2.5F, -2.3F, 0.0F, 0.3F, -1.0F}[size.n % 5];
}

Case saxpy_case(const ListSize& size) {
  Random random = size.random();
  const std::vector<float> x = random.floats(size.n, size.draw);
  std::vector<float> y = random.floats(size.n, size.draw);
  // Otherwise the largest y would hide the largest x.
  std::ranges::reverse(y);
  const float factor = factor_for(size);
  Sums after(size.n);
  for (std::size_t i = 0; i < size.n; ++i) {
    after.add(i, double(factor) * x[i]);
    after.add(i, y[i]);
  }
  return size.run(
      "saxpy",
      {input("x", x), updated("y", y, after.values(), after.tolerance()),
       value("factor", factor), uint_value("n", size.n)});
}

Case scale_case(const ListSize& size) {
  const std::vector<float> in = size.random().floats(size.n, size.draw);
  const float factor = factor_for(size);
  std::vector<float> out = in;
  for (float& number : out)
    number *= factor;
  return size.run("scale",
                  {input("in", in), output("out", out, relative(out, 1e-6)),
                   value("factor", factor), uint_value("n", size.n)});
}

Case reverse_case(const ListSize& size) {
  const std::vector<float> in = size.random().floats(size.n, size.draw);
  const std::vector<float> out(in.rbegin(), in.rend());
  return size.run("reverse", {input("in", in), output("out", out),
                              uint_value("n", size.n)});
}

Case differences_case(const ListSize& size) {
  const std::vector<float> in = size.random().floats(size.n, size.draw);
  Sums out(size.n);
  for (std::size_t i = 0; i < size.n; ++i) {
    out.add(i, in[i]);
    if (i > 0)
      out.add(i, -in[i - 1]);
  }
  return size.run("differences", {input("in", in), output("out", out),
                                  uint_value("n", size.n)});
}

Contract on_lists(const std::string& signature,
                  Case (*make)(const ListSize&),
                  std::vector<ListSize> sizes = lists_up_to(70'000)) {
  const ListSize shown = make == add_case ? sizes.front() : ListSize{10, 4};
  return {.signatures = {signature},
          .cases = for_sizes(std::move(sizes), make),
          .showcase = [=] { return make(shown); }};
}

}  // namespace

std::vector<Step> steps_02_buffer_sum() {
  const Contract add = on_lists(
      "add(global const float *a, global const float *b, global float "
      "*out)",
      add_case, {{10, 10}, {12, 4}});
  return {
      {"host_cycle", StepKind::demo, add},
      {"round_up", StepKind::demo, add, "host_cycle"},
      {"sum", StepKind::exercise,
       on_lists("sum(global const float *a, global const float *b, global "
                "float *out, uint n)",
                sum_case, lists_up_to(1 << 20))},
      {"saxpy", StepKind::exercise,
       on_lists("saxpy(global const float *x, global float *y, float "
                "factor, uint n)",
                saxpy_case)},
      {"scale_bug", StepKind::bug_hunt,
       on_lists("scale(global const float *in, global float *out, float "
                "factor, uint n)",
                scale_case)},
      {"reverse", StepKind::exercise,
       on_lists(
           "reverse(global const float *in, global float *out, uint n)",
           reverse_case)},
      {"differences", StepKind::exercise,
       on_lists(
           "differences(global const float *in, global float *out, uint n)",
           differences_case)},
      host_sum_step(),
  };
}
