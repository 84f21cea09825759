#pragma once

// A job's arguments and launches as OpenCL calls. The workers and `play` both run jobs through
// this.

#include "clsandbox/case.hpp"
#include "clsandbox/opencl.hpp"

namespace clsandbox {

/// An argument's object on a device. A value and local memory have none.
struct Placed {
  cl::Buffer buffer;
  cl::Image2D image;
  cl::Sampler sampler;
};

/// A buffer or an image must come with its contents.
Placed place(const cl::Context& context, const Argument& argument);

void set_argument(cl::Kernel& kernel, cl_uint index, const Argument& argument,
                  const Placed& placed);

cl::Event enqueue(const cl::CommandQueue& queue, const cl::Kernel& kernel, const Launch& launch);

/// What an image holds, or the first `most` bytes of a buffer. Empty for anything else.
Bytes read_back(const cl::CommandQueue& queue, const Placed& placed, std::size_t most = SIZE_MAX);

}  // namespace clsandbox
