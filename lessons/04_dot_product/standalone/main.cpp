// A dot product: multiply, then add up in trees until one number is left.

#include <cmath>

#include "host.hpp"
#include "opencl_setup.hpp"

static bool dot(const cl::Device& device) {
  using namespace dot_product;
  const cl::Context context(device);
  const cl::CommandQueue queue(context, device);
  const cl::Program program = build_program(context, "kernels/second_pass.cl");
  const cl::Kernel tree(program, "sum_groups");

  const Ramps data = ramps(100'003);
  const std::size_t group = tree_group_size(tree, device);
  const Array products =
      multiply(queue, {program, "multiply"}, upload(queue, data.a), upload(queue, data.b), group);
  const std::vector<Array> passes = sum_in_passes(queue, tree, products, group);
  const float result = add_on_host(download(queue, passes.back()));

  std::printf("%.7g after %zu passes; exactly %.7g\n", result, passes.size() - 1, data.exact_dot);
  return std::abs(result / data.exact_dot - 1) < 1e-4;
}

int main(int argc, char** argv) {
  return run_checked(argc, argv, dot);
}
