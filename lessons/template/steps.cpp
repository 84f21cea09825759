// Each step's kernel, and the cases that every save of it is tried on.

#include <clsandbox/steps.hpp>

using namespace clsandbox;

namespace {

// A demo may compute anything. Its cases only keep a fatal edit from running.
Case squares_case(const ListSize& size) {
  return size.run("squares", {free_output<float>("out", size.n), uint_value("n", size.n)});
}

Case reverse_case(const ListSize& size) {
  const std::vector<float> in = size.random().floats(size.n, size.draw);
  return size.run("reverse", {input("in", in), output("out", std::vector(in.rbegin(), in.rend())),
                              uint_value("n", size.n)});
}

}  // namespace

std::vector<Step> my_steps() {
  return {{"squares",
           StepKind::demo,
           {{"squares(global float *out, uint n)"}, for_sizes(list_sizes(), squares_case)}},
          {"reverse",
           StepKind::exercise,
           {{"reverse(global const float *in, global float *out, uint n)"},
            for_sizes(lists_up_to(1 << 20), reverse_case)}}};
}
