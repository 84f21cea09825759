#pragma once

// The OpenCL that this lesson teaches. It uses nothing of the sandbox.

#include <CL/opencl.hpp>
#include <vector>

// Launches kernel(out, n) with one work-item for each element.
inline std::vector<float> run_over(const cl::CommandQueue& queue, cl::Kernel kernel, cl_uint n) {
  std::vector<float> values(n);
  const std::size_t bytes = n * sizeof(float);
  const cl::Buffer out(queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_WRITE_ONLY, bytes);
  kernel.setArg(0, out);
  kernel.setArg(1, n);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, n);
  queue.enqueueReadBuffer(out, CL_TRUE, 0, bytes, values.data());
  return values;
}
