#pragma once

// The dot product, a[0] * b[0] + a[1] * b[1] + ..., with more and more of it done on the device.

#include <CL/opencl.hpp>
#include <algorithm>
#include <vector>

namespace dot_product {

// No group in this lesson is larger.
constexpr std::size_t largest_group = 256;

inline std::size_t round_up(std::size_t count, std::size_t multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

// A tree halves its group in each round, so the size must be a power of two. The limit belongs to
// the kernel, not only to the device, and can be as low as 1.
inline std::size_t tree_group_size(const cl::Kernel& kernel, const cl::Device& device,
                                   std::size_t wanted = largest_group) {
  const std::size_t limit = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device);
  std::size_t size = 1;
  while (size * 2 <= std::min({wanted, limit, largest_group}))
    size *= 2;
  return size;
}

// Floats on the device.
struct Array {
  cl::Buffer buffer;
  std::size_t count = 0;
  cl::Event written;  // The command that fills it.
};

// Room for `count` floats, and zeros from there to the end of the last group of `padded_to`. Zeros
// do not change a sum, so a kernel that adds up such an array needs no guard.
inline Array make_array(const cl::CommandQueue& queue, std::size_t count, std::size_t padded_to) {
  const std::size_t used = count * sizeof(float);
  const std::size_t bytes = round_up(count, padded_to) * sizeof(float);
  const cl::Buffer buffer(queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, bytes);
  if (bytes > used)
    queue.enqueueFillBuffer(buffer, 0.0f, used, bytes - used);
  return {buffer, count};
}

inline Array upload(const cl::CommandQueue& queue, const std::vector<float>& values,
                    std::size_t padded_to = 1) {
  Array array = make_array(queue, values.size(), padded_to);
  queue.enqueueWriteBuffer(array.buffer, CL_TRUE, 0, values.size() * sizeof(float), values.data(),
                           nullptr, &array.written);
  return array;
}

inline std::vector<float> download(const cl::CommandQueue& queue, const Array& array) {
  std::vector<float> values(array.count);
  queue.enqueueReadBuffer(array.buffer, CL_TRUE, 0, values.size() * sizeof(float), values.data());
  return values;
}

// One work-item for each of `items`, in whole groups.
inline cl::Event launch(const cl::CommandQueue& queue, const cl::Kernel& kernel, std::size_t items,
                        std::size_t group) {
  cl::Event event;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, round_up(items, group), group, nullptr, &event);
  return event;
}

// products[i] = a[i] * b[i]
inline Array multiply(const cl::CommandQueue& queue, cl::Kernel kernel, const Array& a,
                      const Array& b, std::size_t padded_to = 1) {
  Array products = make_array(queue, a.count, padded_to);
  kernel.setArg(0, a.buffer);
  kernel.setArg(1, b.buffer);
  kernel.setArg(2, products.buffer);
  kernel.setArg(3, static_cast<cl_uint>(a.count));
  const std::size_t group = tree_group_size(kernel, queue.getInfo<CL_QUEUE_DEVICE>());
  products.written = launch(queue, kernel, a.count, group);
  return products;
}

inline float add_on_host(const std::vector<float>& values) {
  float total = 0;
  for (const float value : values)
    total += value;
  return total;
}

// One pass: each work-group turns its values into one partial sum. `values` must be padded to whole
// groups.
inline Array sum_groups(const cl::CommandQueue& queue, cl::Kernel kernel, const Array& values,
                        std::size_t group, std::size_t padded_to = 1) {
  Array partial = make_array(queue, round_up(values.count, group) / group, padded_to);
  kernel.setArg(0, values.buffer);
  kernel.setArg(1, partial.buffer);
  // Local memory has a size in bytes, and no contents: the host can neither fill it nor read it.
  kernel.setArg(2, cl::Local(group * sizeof(float)));
  partial.written = launch(queue, kernel, values.count, group);
  return partial;
}

// Groups cannot wait for each other, but a launch waits for the one before it in the queue. So the
// partial sums of one pass are the values of the next. Returns the input and each pass's output.
inline std::vector<Array> sum_in_passes(const cl::CommandQueue& queue, const cl::Kernel& kernel,
                                        const Array& values, std::size_t group) {
  std::vector<Array> passes = {values};
  // Groups of 1 would never shrink the list, so they leave the adding to the host.
  while (passes.back().count > 1 && group > 1)
    passes.push_back(sum_groups(queue, kernel, passes.back(), group, group));
  return passes;
}

// The multiplication and the first pass in one kernel, so that the products are never stored.
inline Array dot_partial(const cl::CommandQueue& queue, cl::Kernel kernel, const Array& a,
                         const Array& b, std::size_t group, std::size_t padded_to = 1) {
  Array partial = make_array(queue, round_up(a.count, group) / group, padded_to);
  kernel.setArg(0, a.buffer);
  kernel.setArg(1, b.buffer);
  kernel.setArg(2, partial.buffer);
  kernel.setArg(3, cl::Local(group * sizeof(float)));
  kernel.setArg(4, static_cast<cl_uint>(a.count));
  partial.written = launch(queue, kernel, a.count, group);
  return partial;
}

// Test data whose dot product has a formula: a[i] = i and b[i] = n - i.
struct Ramps {
  std::vector<float> a, b;
  double exact_dot = 0;
};

inline Ramps ramps(std::size_t n) {
  const auto size = static_cast<double>(n);
  Ramps data{std::vector<float>(n), std::vector<float>(n), (size - 1) * size * (size + 1) / 6};
  for (std::size_t i = 0; i < n; ++i) {
    data.a[i] = static_cast<float>(i);
    data.b[i] = static_cast<float>(n - i);
  }
  return data;
}

}  // namespace dot_product
