#include <fmt/core.h>

#include <algorithm>

#include "bench.hpp"
#include "check/elements.hpp"

namespace clsandbox {
namespace {

/// On a device each buffer lies between two guard zones, in which a write shows.
constexpr std::size_t guard_bytes = 16384;

/// A read beside an input gives NaN or a huge number. Outputs have another byte, or a work-item
/// that copies from one zone to the other would leave no trace.
std::uint8_t guard_byte(Role role) {
  return role == Role::input ? 0xFF : 0xC3;
}

struct Refused {
  Refusal refusal;
  std::string reason;
};

/// An argument on the device.
struct Placed {
  cl::Buffer guarded, buffer;
  cl::Image2D image;
  cl::Sampler sampler;
};

Array array_of(const Argument& argument) {
  if (const auto* buffer = std::get_if<BufferArgument>(&argument.what))
    return {argument.name, Space::global, buffer->role,
            buffer->type,  buffer->count, buffer->columns};
  if (const auto* image = std::get_if<ImageArgument>(&argument.what))
    return {argument.name,
            Space::image,
            image->role,
            channel_type(image->type),
            image->width * image->height,
            image->width};
  if (const auto* local = std::get_if<LocalArgument>(&argument.what))
    return {argument.name, Space::local, Role::output, local->type, local->count};
  return {argument.name};
}

Placed place_buffer(const Bench& bench, const Bytes& contents, Role role) {
  const std::size_t guard = bench.observer == nullptr ? guard_bytes : 0;
  Bytes whole(contents.size() + 2 * guard, guard_byte(role));
  std::copy(contents.begin(), contents.end(), whole.begin() + static_cast<std::ptrdiff_t>(guard));
  cl::Buffer guarded(bench.context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, whole.size(),
                     whole.data());
  if (guard == 0)
    return {guarded, guarded};
  const cl_buffer_region middle{guard, contents.size()};
  return {guarded,
          guarded.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &middle)};
}

Placed place_image(const Bench& bench, const ImageArgument& image) {
  constexpr std::array<cl_channel_type, 3> types{CL_UNORM_INT8, CL_UNSIGNED_INT8, CL_FLOAT};
  if (bench.device.getInfo<CL_DEVICE_IMAGE_SUPPORT>() == CL_FALSE)
    throw Refused{Refusal::beyond_device, "it has no images"};
  Bytes pixels = image.contents;
  return {.image = cl::Image2D(bench.context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                               {CL_RGBA, types.at(static_cast<std::size_t>(image.type))},
                               image.width, image.height, 0, pixels.data())};
}

Placed place(const Bench& bench, const Argument& argument) {
  constexpr std::array<cl_addressing_mode, 5> modes{CL_ADDRESS_NONE, CL_ADDRESS_CLAMP_TO_EDGE,
                                                    CL_ADDRESS_CLAMP, CL_ADDRESS_REPEAT,
                                                    CL_ADDRESS_MIRRORED_REPEAT};
  if (const auto* buffer = std::get_if<BufferArgument>(&argument.what))
    return place_buffer(bench, buffer->contents, buffer->role);
  if (const auto* image = std::get_if<ImageArgument>(&argument.what))
    return place_image(bench, *image);
  if (const auto* sampler = std::get_if<SamplerArgument>(&argument.what))
    return {.sampler = cl::Sampler(bench.context, sampler->normalised,
                                   modes.at(static_cast<std::size_t>(sampler->addressing)),
                                   sampler->linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST)};
  return {};
}

void set_argument(cl::Kernel& kernel, cl_uint index, const Argument& argument,
                  const Placed& placed) {
  if (const auto* local = std::get_if<LocalArgument>(&argument.what))
    kernel.setArg(index, cl::Local(local->count * size_of(local->type)));
  else if (const auto* value = std::get_if<ValueArgument>(&argument.what))
    kernel.setArg(index, value->bytes.size(), value->bytes.data());
  else if (placed.buffer() != nullptr)
    kernel.setArg(index, placed.buffer);
  else if (placed.image() != nullptr)
    kernel.setArg(index, placed.image);
  else
    kernel.setArg(index, placed.sampler);
}

std::vector<BoundParameter> bindings_of(const RunRequest& request, const Launch& launch,
                                        const Signature& signature) {
  const std::size_t count =
      launch.arguments.empty() ? request.arguments.size() : launch.arguments.size();
  if (count != signature.parameters.size())
    throw Refused{Refusal::driver_error,
                  fmt::format("the case passes {} arguments to {}, which takes {}", count,
                              launch.kernel, signature.parameters.size())};
  std::vector<BoundParameter> bindings;
  bindings.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    std::size_t index = launch.arguments.empty() ? i : 0;
    while (!launch.arguments.empty() && request.arguments[index].name != launch.arguments[i])
      if (++index == request.arguments.size())
        throw Refused{Refusal::driver_error,
                      fmt::format("the case has no argument named {}", launch.arguments[i])};
    const Parameter& parameter = signature.parameters[i];
    bindings.push_back({index, parameter.name, lanes_of(parameter.type).value_or(1),
                        parameter.qualifier == "constant"});
  }
  return bindings;
}

Shape shape_of(const Launch& launch) {
  Shape shape{.dimensions = launch.items.size()};
  for (std::size_t i = 0; i < launch.items.size(); ++i) {
    shape.group[i] = i < launch.group.size() ? launch.group[i] : 1;
    shape.items[i] = (launch.items[i] + shape.group[i] - 1) / shape.group[i] * shape.group[i];
  }
  return shape;
}

cl::NDRange range_of(const std::array<std::size_t, 3>& sizes, std::size_t dimensions) {
  if (dimensions == 1)
    return {sizes[0]};
  return dimensions == 2 ? cl::NDRange(sizes[0], sizes[1])
                         : cl::NDRange(sizes[0], sizes[1], sizes[2]);
}

void check_limits(const Bench& bench, const cl::Kernel& kernel, const Shape& shape) {
  // PoCL aborts on too much local memory instead of returning an error.
  const cl_ulong needed = kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(bench.device);
  const cl_ulong offered = bench.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
  if (needed > offered)
    throw Refused{Refusal::local_memory,
                  fmt::format("needs {} bytes of local memory for a group, and {} is all there is",
                              needed, offered)};

  const std::size_t limit = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(bench.device);
  const std::vector<std::size_t> sides = bench.device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
  if (shape.group_size() > limit || shape.group[0] > sides[0] || shape.group[1] > sides[1] ||
      shape.group[2] > sides[2])
    throw Refused{Refusal::beyond_device,
                  fmt::format("it runs this kernel in groups of at most {}", limit)};
}

void launch_all(Bench& bench, const RunRequest& request, const std::vector<Placed>& placed,
                CaseRun* watched, Observation& seen) {
  for (const Launch& launch : request.launches) {
    const auto known = bench.kernels.find(launch.kernel);
    if (known == bench.kernels.end())
      throw Refused{Refusal::driver_error,
                    fmt::format("there is no kernel named {}", launch.kernel)};
    // A fresh kernel, since some drivers count the local arguments of earlier cases.
    cl::Kernel kernel(bench.program, launch.kernel.c_str());
    const std::vector<BoundParameter> bindings = bindings_of(request, launch, known->second);
    for (cl_uint i = 0; i < bindings.size(); ++i) {
      const std::size_t index = bindings[i].argument;
      set_argument(kernel, i, request.arguments[index], placed[index]);
      seen.arrays[index].name = bindings[i].name;
      seen.arrays[index].lanes = bindings[i].lanes;
    }
    const Shape shape = shape_of(launch);
    check_limits(bench, kernel, shape);
    seen.launches.push_back(shape);
    if (watched != nullptr)
      watched->bind(bindings);
    bench.queue.enqueueNDRangeKernel(
        kernel, cl::NullRange, range_of(shape.items, shape.dimensions),
        launch.group.empty() ? cl::NullRange : range_of(shape.group, shape.dimensions));
    bench.queue.finish();
    if (watched != nullptr && watched->halted())
      return;
  }
}

Bytes read_buffer(const Bench& bench, const Placed& placed, const Array& array,
                  std::vector<Fault>& faults) {
  Bytes whole(placed.guarded.getInfo<CL_MEM_SIZE>());
  bench.queue.enqueueReadBuffer(placed.guarded, CL_TRUE, 0, whole.size(), whole.data());
  const auto cell_bytes = static_cast<std::ptrdiff_t>(array.cell_bytes());
  const auto start = whole.begin() + (bench.observer == nullptr ? guard_bytes : 0);
  const auto end = start + static_cast<std::ptrdiff_t>(array.cells) * cell_bytes;
  const auto damaged = [&](std::uint8_t byte) { return byte != guard_byte(array.role); };
  if (const auto after = std::find_if(end, whole.end(), damaged); after != whole.end())
    faults.push_back(
        {.type = FaultType::guard_zone, .array = array, .cell = (after - start) / cell_bytes});
  else if (const auto before = std::find_if(whole.begin(), start, damaged); before != start)
    faults.push_back({.type = FaultType::guard_zone,
                      .array = array,
                      .cell = -((start - before - 1) / cell_bytes) - 1});
  return {start, end};
}

Bytes read_image(const Bench& bench, const cl::Image2D& image, const Array& array) {
  Bytes pixels(array.cells * array.cell_bytes());
  bench.queue.enqueueReadImage(image, CL_TRUE, {0, 0, 0},
                               {array.columns, array.cells / array.columns, 1}, 0, 0,
                               pixels.data());
  return pixels;
}

}  // namespace

Ran run_case(Bench& bench, const RunRequest& request) {
  Ran ran;
  for (const Argument& argument : request.arguments)
    ran.seen.arrays.push_back(array_of(argument));
  const std::unique_ptr<CaseRun> watched =
      bench.observer == nullptr ? nullptr : bench.observer->begin(request.orders, ran.seen.arrays);
  try {
    std::vector<Placed> placed;
    placed.reserve(request.arguments.size());
    for (const Argument& argument : request.arguments)
      placed.push_back(place(bench, argument));
    launch_all(bench, request, placed, watched.get(), ran.seen);
    ran.contents.resize(placed.size());
    for (std::size_t i = 0; i < placed.size(); ++i)
      if (placed[i].buffer() != nullptr)
        ran.contents[i] = read_buffer(bench, placed[i], ran.seen.arrays[i], ran.seen.faults);
      else if (placed[i].image() != nullptr)
        ran.contents[i] = read_image(bench, placed[i].image, ran.seen.arrays[i]);
  } catch (const Refused& refused) {
    ran.refusal = refused.refusal;
    ran.reason = refused.reason;
  } catch (const cl::Error& error) {
    const bool beyond = error.err() == CL_INVALID_WORK_GROUP_SIZE ||
                        error.err() == CL_IMAGE_FORMAT_NOT_SUPPORTED ||
                        error.err() == CL_INVALID_IMAGE_SIZE;
    ran.refusal = beyond ? Refusal::beyond_device : Refusal::driver_error;
    ran.reason = explain(error);
  }
  if (watched != nullptr)
    ran.seen = watched->end();
  return ran;
}

}  // namespace clsandbox
