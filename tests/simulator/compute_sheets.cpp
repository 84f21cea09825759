// Runs the sheets, and leaves each one's output in a file.
//
//   compute_sheets FOLDER simulator   on the only driver, as a learner's own program would
//   compute_sheets FOLDER device      on the CPU device

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

#include "clsandbox/opencl.hpp"
#include "sheet.hpp"

using namespace clsandbox;
using namespace clsandbox::test;

namespace {

cl::Buffer buffer_of(const cl::Context& context, std::string bytes) {
  return {context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes.size(), bytes.data()};
}

cl::Memory image_of(const cl::Context& context, const Picture& picture) {
  const cl::ImageFormat format(picture.order, picture.channel_type);
  const auto [width, height, depth] = picture_size;
  const std::string pixels = room_contents().substr(0, 480);
  std::string bytes = pixels + pixels;
  constexpr cl_mem_flags copied = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
  if (picture.type == "image1d_t")
    return cl::Image1D(context, copied, format, width, bytes.data());
  if (picture.type == "image1d_buffer_t")
    return cl::Image1DBuffer(context, CL_MEM_READ_WRITE, format, width, buffer_of(context, bytes));
  if (picture.type == "image1d_array_t")
    return cl::Image1DArray(context, copied, format, depth, width, 0, bytes.data());
  if (picture.type == "image2d_t")
    return cl::Image2D(context, copied, format, width, height, 0, bytes.data());
  if (picture.type == "image2d_array_t")
    return cl::Image2DArray(context, copied, format, depth, width, height, 0, 0, bytes.data());
  return cl::Image3D(context, copied, format, width, height, depth, 0, 0, bytes.data());
}

std::string compute(const cl::Context& context, const Sheet& sheet, bool on_device) {
  const FilledSheet filled(sheet);
  cl::Program program(context, filled.source(on_device));
  program.build("-cl-opt-disable -w");
  cl::Kernel kernel(program, "sheet");
  std::string output(filled.output_bytes(), '\0');
  std::vector<cl::Memory> arguments{buffer_of(context, filled.input()), buffer_of(context, output),
                                    buffer_of(context, room_contents()),
                                    buffer_of(context, room_contents())};
  const std::size_t buffers = arguments.size();
  for (const Picture& picture : sheet.pictures)
    for (int copy = 0; copy < 3; ++copy)
      arguments.push_back(image_of(context, picture));

  const cl::CommandQueue queue(context);
  for (int run = 0; run < (sheet.pictures.empty() ? 1 : 2); ++run) {
    for (cl_uint i = 0; i < arguments.size(); ++i)
      kernel.setArg(i, arguments[i]);
    if (sheet.in_groups)
      queue.enqueueNDRangeKernel(kernel, {7, 8, 9}, {4, 6, 3}, {2, 3, 1});
    else
      queue.enqueueNDRangeKernel(kernel, cl::NullRange, {1}, {1});
    queue.finish();
    for (std::size_t i = buffers; i < arguments.size(); i += 3)
      std::swap(arguments[i + 1], arguments[i + 2]);
  }
  queue.enqueueReadBuffer(cl::Buffer(arguments[1](), true), CL_TRUE, 0, output.size(),
                          output.data());
  return output;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3)
    return EXIT_FAILURE;
  const bool on_device = argv[2] == std::string("device");
  std::string name;
  try {
    const cl::Context context(on_device ? open_device(choose_device(prepare_machine(), "cpu"))
                                        : cl::Device::getDefault());
    for (const Sheet& sheet : wanted_sheets()) {
      name = sheet.name;
      write_file(fs::path(argv[1]) / name, compute(context, sheet, on_device));
    }
  } catch (const cl::Error& error) {
    fmt::print(stderr, "{}: {}\n", name, explain(error));
    return EXIT_FAILURE;
  }
  std::fflush(stdout);
  std::_Exit(EXIT_SUCCESS);  // Some drivers crash in their destructors.
}
