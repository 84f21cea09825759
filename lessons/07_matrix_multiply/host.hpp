#pragma once

// Launching a matrix product, and timing it properly. Plain OpenCL.

#include <CL/opencl.hpp>
#include <algorithm>
#include <chrono>
#include <vector>

/// a is m × k, b is k × n, and c = a b is m × n. All are stored row by row.
struct Shape {
  cl_uint m = 1, n = 1, k = 1;

  /// One multiply and one add for each term.
  double operations() const { return 2.0 * m * n * k; }
};

struct Matrices {
  Shape shape;
  cl::Buffer a, b, c;
};

inline Matrices upload_matrices(const cl::CommandQueue& queue, const Shape& shape,
                                const std::vector<float>& a, const std::vector<float>& b) {
  const cl::Context context = queue.getInfo<CL_QUEUE_CONTEXT>();
  return {shape, cl::Buffer(queue, a.begin(), a.end(), true),
          cl::Buffer(queue, b.begin(), b.end(), true),
          cl::Buffer(context, CL_MEM_READ_WRITE, sizeof(float) * shape.m * shape.n)};
}

inline std::vector<float> download_product(const cl::CommandQueue& queue, const Matrices& on) {
  std::vector<float> c(std::size_t{on.shape.m} * on.shape.n);
  queue.enqueueReadBuffer(on.c, CL_TRUE, 0, sizeof(float) * c.size(), c.data());
  return c;
}

/// How work-items cover c.
struct Cover {
  std::size_t group_x = 16, group_y = 16;
  std::size_t columns = 1, rows = 1;  ///< What one work-item computes.
  bool rows_first = false;            ///< Dimension 0 counts rows instead of columns.
};

/// Enough work-items, in whole groups, for `count` elements at `each` an item.
inline std::size_t items_for(std::size_t count, std::size_t each, std::size_t group) {
  return (count + each * group - 1) / (each * group) * group;
}

/// Returns at once. The event tells when the kernel has really run.
inline cl::Event enqueue_matmul(const cl::CommandQueue& queue, cl::Kernel kernel,
                                const Matrices& on, const Cover& cover) {
  kernel.setArg(0, on.a);
  kernel.setArg(1, on.b);
  kernel.setArg(2, on.c);
  kernel.setArg(3, on.shape.m);
  kernel.setArg(4, on.shape.n);
  kernel.setArg(5, on.shape.k);
  const std::size_t across = cover.rows_first ? on.shape.m : on.shape.n;
  const std::size_t down = cover.rows_first ? on.shape.n : on.shape.m;
  const cl::NDRange items(items_for(across, cover.columns, cover.group_x),
                          items_for(down, cover.rows, cover.group_y));
  cl::Event event;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, items, {cover.group_x, cover.group_y}, nullptr,
                             &event);
  return event;
}

/// A tiled kernel has two more parameters. The host gives local memory only a size.
inline void set_tiles(cl::Kernel& kernel, const Cover& cover) {
  const std::size_t bytes = cover.group_x * cover.group_y * sizeof(float);
  kernel.setArg(6, cl::Local(bytes));
  kernel.setArg(7, cl::Local(bytes));
}

/// A 1-D launch of a kernel whose arguments are set.
inline cl::Event enqueue_items(const cl::CommandQueue& queue, const cl::Kernel& kernel,
                               std::size_t count, std::size_t group) {
  cl::Event event;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, items_for(count, 1, group), group, nullptr,
                             &event);
  return event;
}

/// Three answers to "how long did it take?", in milliseconds.
struct Times {
  double enqueue = 0;   ///< Until the call returned. This says nothing about the kernel.
  double finished = 0;  ///< Until the device had finished, by the host's clock.
  double device = 0;    ///< By the device's own clock; 0 if the driver has none.
};

/// The queue needs CL_QUEUE_PROFILING_ENABLE.
template <typename Launch>
Times time_once(const cl::CommandQueue& queue, Launch launch) {
  using Clock = std::chrono::steady_clock;
  using Elapsed = std::chrono::duration<double, std::milli>;

  queue.finish();  // Earlier work must not be counted.
  const auto start = Clock::now();
  const cl::Event event = launch();
  const auto returned = Clock::now();
  event.wait();
  const auto done = Clock::now();

  const cl_ulong began = event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  const cl_ulong ended = event.getProfilingInfo<CL_PROFILING_COMMAND_END>();
  return {Elapsed(returned - start).count(), Elapsed(done - start).count(),
          ended > began ? static_cast<double>(ended - began) / 1e6 : 0};
}

/// Unlike the mean, the middle value ignores a run that something else disturbed.
inline double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

/// The time to report: after a warm-up, the median of five runs.
template <typename Launch>
double kernel_milliseconds(const cl::CommandQueue& queue, Launch launch) {
  launch();  // The first run may pay for compiling, and for moving the buffers.
  std::vector<double> runs(5);
  for (double& run : runs) {
    const Times times = time_once(queue, launch);
    run = times.device > 0 ? times.device : times.finished;
  }
  return median(runs);
}
