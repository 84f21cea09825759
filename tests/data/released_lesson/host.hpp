#pragma once

// Samplers, constant memory, and filters that read one image and write another.

#include <CL/opencl.hpp>
#include <cmath>
#include <cstdint>
#include <vector>

namespace image_filters {

// A sampler holds three rules for reading, and belongs to no image.
inline cl::Sampler make_sampler(const cl::Context& context, bool normalised,
                                cl_addressing_mode outside, cl_filter_mode between) {
  return {context, normalised ? cl_bool{CL_TRUE} : cl_bool{CL_FALSE}, outside, between};
}

// Four bytes or four floats a texel. One kernel may write the image and a later one read it.
template <typename T>
cl::Image2D make_image(const cl::Context& context, int width, int height, std::vector<T> texels) {
  const cl::ImageFormat format(CL_RGBA, sizeof(T) == 1 ? CL_UNORM_INT8 : CL_FLOAT);
  return cl::Image2D(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, format, width, height, 0,
                     texels.data());
}

inline cl::Image2D empty_image(const cl::Context& context, int width, int height) {
  return make_image(context, width, height,
                    std::vector<std::uint8_t>(std::size_t{4} * width * height));
}

inline cl::array<std::size_t, 3> extent(const cl::Image2D& image) {
  return {image.getImageInfo<CL_IMAGE_WIDTH>(), image.getImageInfo<CL_IMAGE_HEIGHT>(), 1};
}

inline std::vector<std::uint8_t> read_pixels(const cl::CommandQueue& queue,
                                             const cl::Image2D& image) {
  const auto region = extent(image);
  std::vector<std::uint8_t> rgba(4 * region[0] * region[1]);
  queue.enqueueReadImage(image, CL_TRUE, {}, region, 0, 0, rgba.data());
  return rgba;
}

// To the host, constant memory is an ordinary buffer. The kernel's parameter makes it constant.
// Every device has room for 64 KiB: CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE.
inline cl::Buffer constants(const cl::Context& context, std::vector<float> values) {
  return {context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, values.size() * sizeof(float),
          values.data()};
}

// The side of a square group: 16, or what the kernel allows.
inline std::size_t group_side(const cl::CommandQueue& queue, const cl::Kernel& kernel) {
  const std::size_t limit =
      kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(queue.getInfo<CL_QUEUE_DEVICE>());
  return limit >= 256 ? 16 : limit >= 64 ? 8 : 1;
}

// Runs one work-item for each pixel of `grid`.
template <typename... Arguments>
cl::Event run_over(const cl::CommandQueue& queue, cl::Kernel kernel, const cl::Image2D& grid,
                   const Arguments&... arguments) {
  const std::size_t side = group_side(queue, kernel);
  auto items = extent(grid);
  for (std::size_t& count : items)
    count += (side - count % side) % side;
  cl_uint place = 0;
  (kernel.setArg(place++, arguments), ...);
  cl::Event done;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(items[0], items[1]),
                             cl::NDRange(side, side), nullptr, &done);
  return done;
}

// A bell curve of 2 * radius + 1 weights. They add up to 1, so that brightness is kept.
inline std::vector<float> bell(int radius) {
  std::vector<float> weights(2 * radius + 1);
  const float spread = 0.5F * radius + 0.25F;
  float total = 0;
  for (int i = -radius; i <= radius; ++i)
    total += weights[i + radius] = std::exp(-0.5F * i * i / (spread * spread));
  for (float& weight : weights)
    weight /= total;
  return weights;
}

// The square of weights that does in one pass what `line` does in two.
inline std::vector<float> square_of(const std::vector<float>& line) {
  std::vector<float> square(line.size() * line.size());
  for (std::size_t i = 0; i < square.size(); ++i)
    square[i] = line[i / line.size()] * line[i % line.size()];
  return square;
}

struct TwoPasses {
  cl::Event rows, columns;
};

// The queue keeps its order, so the second launch starts when all of `between` is written. No
// barrier could promise that: it reaches only the items of one group.
inline TwoPasses blur_in_two(const cl::CommandQueue& queue, const cl::Kernel& blur_line,
                             cl_int radius, const cl::Image2D& in, const cl::Image2D& between,
                             const cl::Image2D& out) {
  const cl::Buffer weights = constants(queue.getInfo<CL_QUEUE_CONTEXT>(), bell(radius));
  const cl_int2 across{{1, 0}}, down{{0, 1}};
  return {run_over(queue, blur_line, out, in, weights, radius, across, between),
          run_over(queue, blur_line, out, between, weights, radius, down, out)};
}

// A group's tile: its own texels, and a halo of 2 on every side.
inline cl::LocalSpaceArg tile_for(std::size_t side) {
  return cl::Local((side + 4) * (side + 4) * sizeof(cl_float4));
}

}  // namespace image_filters
