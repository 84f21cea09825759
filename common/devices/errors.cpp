#include "clsandbox/errors.hpp"

#include <fmt/core.h>

namespace clsandbox {
namespace {

struct KnownError {
  int code;
  const char* name;
  const char* cause;
};

// clang-format off
constexpr KnownError known_errors[] = {
    {0, "CL_SUCCESS", "Nothing went wrong."},
    {-1, "CL_DEVICE_NOT_FOUND", "This platform has no device of the type that was asked for."},
    {-2, "CL_DEVICE_NOT_AVAILABLE", "The device cannot be used now. It may be switched off, or another program may have it to itself."},
    {-3, "CL_COMPILER_NOT_AVAILABLE", "This driver has no compiler, so it takes only binaries."},
    {-4, "CL_MEM_OBJECT_ALLOCATION_FAILURE", "The device has no room for a buffer or image. Try a smaller size."},
    {-5, "CL_OUT_OF_RESOURCES", "The device ran out of something that this call needs, often local memory or registers for a group of this size. Some drivers also say this after a kernel has written outside a buffer."},
    {-6, "CL_OUT_OF_HOST_MEMORY", "The driver ran out of ordinary memory. Try a smaller size."},
    {-7, "CL_PROFILING_INFO_NOT_AVAILABLE", "The queue lacks CL_QUEUE_PROFILING_ENABLE, the command has not finished, or this is a user event."},
    {-8, "CL_MEM_COPY_OVERLAP", "The source and the destination of a copy overlap."},
    {-9, "CL_IMAGE_FORMAT_MISMATCH", "A copy needs two images of the same format."},
    {-10, "CL_IMAGE_FORMAT_NOT_SUPPORTED", "This device does not offer that pair of channel order and type. CL_RGBA with CL_UNORM_INT8 is safe; clGetSupportedImageFormats lists the rest."},
    {-11, "CL_BUILD_PROGRAM_FAILURE", "The program does not build; the build log says why."},
    {-12, "CL_MAP_FAILURE", "The driver could not make that region visible to the host."},
    {-13, "CL_MISALIGNED_SUB_BUFFER_OFFSET", "A sub-buffer must start at a multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN bits."},
    {-14, "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", "A command that this call waits for has failed, or a user event was given a negative status."},
    {-15, "CL_COMPILE_PROGRAM_FAILURE", "The kernel's source has an error; the build log names it."},
    {-16, "CL_LINKER_NOT_AVAILABLE", "This driver cannot link programs."},
    {-17, "CL_LINK_PROGRAM_FAILURE", "The programs do not link; the build log says why. Often a function is defined nowhere, or twice."},
    {-18, "CL_DEVICE_PARTITION_FAILED", "The device cannot be divided in that way."},
    {-19, "CL_KERNEL_ARG_INFO_NOT_AVAILABLE", "The driver keeps parameters' names and types for sure only in a program built from source with -cl-kernel-arg-info."},
    {-30, "CL_INVALID_VALUE", "An argument is out of range: often a size, an offset, a flag or a null pointer."},
    {-31, "CL_INVALID_DEVICE_TYPE", "That is not one of the CL_DEVICE_TYPE_ values."},
    {-32, "CL_INVALID_PLATFORM", "The platform is not one from clGetPlatformIDs, or none was named and the driver could not choose."},
    {-33, "CL_INVALID_DEVICE", "That is not a device, or not one of this context's, program's or platform's."},
    {-34, "CL_INVALID_CONTEXT", "That is not a live context, or the objects in this call belong to different contexts."},
    {-35, "CL_INVALID_QUEUE_PROPERTIES", "The device does not offer that kind of queue."},
    {-36, "CL_INVALID_COMMAND_QUEUE", "That is not a live queue. Some drivers also say this after a kernel has written outside a buffer."},
    {-37, "CL_INVALID_HOST_PTR", "A host pointer needs CL_MEM_COPY_HOST_PTR or CL_MEM_USE_HOST_PTR to say what to do with it, and those flags need a pointer. One was given without the other."},
    {-38, "CL_INVALID_MEM_OBJECT", "That is not a live memory object, or not of the kind that this call takes. Was it released, or did its creation fail?"},
    {-39, "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR", "The format is missing, or its channel order and type do not go together. For example, CL_RGB takes only packed types such as CL_UNORM_SHORT_565."},
    {-40, "CL_INVALID_IMAGE_SIZE", "A side of the image is 0 or larger than the device allows, or its row pitch does not fit its width."},
    {-41, "CL_INVALID_SAMPLER", "That is not a live sampler."},
    {-42, "CL_INVALID_BINARY", "The binary is damaged, or was built for another device or driver."},
    {-43, "CL_INVALID_BUILD_OPTIONS", "The driver does not accept one of the build options. Some cannot take a path with a space."},
    {-44, "CL_INVALID_PROGRAM", "That is not a live program."},
    {-45, "CL_INVALID_PROGRAM_EXECUTABLE", "The program has not been built for this device, or holds no kernel."},
    {-46, "CL_INVALID_KERNEL_NAME", "The program has no kernel of that name. Check the spelling, and the word kernel before the function."},
    {-47, "CL_INVALID_KERNEL_DEFINITION", "The kernel's parameters differ between the program's devices."},
    {-48, "CL_INVALID_KERNEL", "That is not a live kernel. Did clCreateKernel fail?"},
    {-49, "CL_INVALID_ARG_INDEX", "The kernel has fewer parameters than that. They count from 0."},
    {-50, "CL_INVALID_ARG_VALUE", "The value does not suit the parameter. A local pointer takes NULL and the others an address; an image's flags must allow its read_only or write_only."},
    {-51, "CL_INVALID_ARG_SIZE", "The size is not the parameter's: sizeof(cl_mem) for a buffer, 4 bytes, not a size_t, for a uint, and more than 0 for local memory."},
    {-52, "CL_INVALID_KERNEL_ARGS", "One of the kernel's parameters has not been set with clSetKernelArg."},
    {-53, "CL_INVALID_WORK_DIMENSION", "A launch has from 1 to CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS dimensions, which is 3 on nearly every device."},
    {-54, "CL_INVALID_WORK_GROUP_SIZE", "The local size must not be 0, must hold no more items than CL_KERNEL_WORK_GROUP_SIZE, and must match any reqd_work_group_size. Without non-uniform groups, it must also divide the global size."},
    {-55, "CL_INVALID_WORK_ITEM_SIZE", "One side of the local size is above CL_DEVICE_MAX_WORK_ITEM_SIZES."},
    {-56, "CL_INVALID_GLOBAL_OFFSET", "The global offset plus the global size is too large."},
    {-57, "CL_INVALID_EVENT_WAIT_LIST", "The wait list and its length disagree, or it holds an event that is not live."},
    {-58, "CL_INVALID_EVENT", "That is not a live event."},
    {-59, "CL_INVALID_OPERATION", "The device cannot do this, or not with this object in its present state."},
    {-60, "CL_INVALID_GL_OBJECT", "The object was not created from a GL object, or the GL object does not exist, has no storage or is an incomplete texture."},
    {-61, "CL_INVALID_BUFFER_SIZE", "The size is 0 or above CL_DEVICE_MAX_MEM_ALLOC_SIZE."},
    {-62, "CL_INVALID_MIP_LEVEL", "The texture has no such level, or the driver shares only level 0."},
    {-63, "CL_INVALID_GLOBAL_WORK_SIZE", "The global size is too large for the device or, before OpenCL 2.1, is 0 or missing."},
    {-64, "CL_INVALID_PROPERTY", "A property in the list is unknown to the driver, has a value that is not valid, or is given twice."},
    {-65, "CL_INVALID_IMAGE_DESCRIPTOR", "The image's description is missing or not valid. Its row pitch counts bytes, holds a whole row, is a multiple of a pixel's size, and is 0 without a host pointer or a buffer."},
    {-66, "CL_INVALID_COMPILER_OPTIONS", "The driver does not know one of the compiler options."},
    {-67, "CL_INVALID_LINKER_OPTIONS", "The driver does not know one of the linker options."},
    {-68, "CL_INVALID_DEVICE_PARTITION_COUNT", "The device cannot be divided into that many parts."},
    {-69, "CL_INVALID_PIPE_SIZE", "The pipe has no packets, or their size is 0 or above CL_DEVICE_PIPE_MAX_PACKET_SIZE."},
    {-70, "CL_INVALID_DEVICE_QUEUE", "A queue_t parameter takes a live queue that was created with CL_QUEUE_ON_DEVICE."},
    {-71, "CL_INVALID_SPEC_ID", "The program has no specialization constant with that number."},
    {-72, "CL_MAX_SIZE_RESTRICTION_EXCEEDED", "The argument is larger than the kernel's code declares that it may be."},
    {-1000, "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR", "The GL context or its display is not valid, or cannot share with this device."},
    {-1001, "CL_PLATFORM_NOT_FOUND_KHR", "The loader found no OpenCL driver that it could load. Run clsandbox doctor."},
    {-9999, "NVIDIA's own error", "A kernel read or wrote outside a buffer, or a shared context was made with no current GL context."},
};

/// What a code means for the calls whose names begin so. The first that fits is taken.
struct CauseInCall {
  int code;
  const char* call;
  const char* cause;
};

constexpr const char* rectangle_rule = "A rectangle's width, its first coordinate and its pitches count bytes, and the rest count rows and slices. No side may be 0, and it must lie within the buffer.";
constexpr const char* transfer_rule = "The offset and the size count bytes and must lie within the buffer, and the pointer must not be null.";
constexpr const char* mixed_copy_rule = "The origin and the region count pixels and must lie within the image, with 1 for each side that it lacks. The offset counts bytes, and the pixels must fit in the buffer from there.";
constexpr const char* image_transfer_rule = "The origin and the region count pixels and must lie within the image, with 1 for each side that it lacks. A pitch counts bytes, and is 0 or holds a whole row or slice. The pointer must not be null.";
constexpr const char* region_rule = "The origin and the region count pixels and must lie within the image, with 1 for each side that it lacks.";

constexpr CauseInCall causes_in_calls[] = {
    {-30, "clEnqueueReadBufferRect", rectangle_rule},
    {-30, "clEnqueueWriteBufferRect", rectangle_rule},
    {-30, "clEnqueueCopyBufferRect", rectangle_rule},
    {-30, "clEnqueueCopyBufferToImage", mixed_copy_rule},
    {-30, "clEnqueueCopyImageToBuffer", mixed_copy_rule},
    {-30, "clEnqueueReadBuffer", transfer_rule},
    {-30, "clEnqueueWriteBuffer", transfer_rule},
    {-30, "clEnqueueCopyBuffer", "The offsets and the size count bytes and must lie within both buffers."},
    {-30, "clEnqueueMapBuffer", "The offset and the size count bytes and must lie within the buffer. The size must not be 0, and CL_MAP_WRITE_INVALIDATE_REGION goes with no other flag."},
    {-30, "clEnqueueFillBuffer", "The offset and the size count bytes, must lie within the buffer, and must be multiples of the pattern's size, which is a power of two up to 128."},
    {-30, "clEnqueueReadImage", image_transfer_rule},
    {-30, "clEnqueueWriteImage", image_transfer_rule},
    {-30, "clEnqueueCopyImage", region_rule},
    {-30, "clEnqueueFillImage", region_rule},
    {-30, "clEnqueueMapImage", "The origin and the region count pixels and must lie within the image, with 1 for each side that it lacks. The place for the row pitch must not be null."},
    {-34, "clCreateFromGL", "That is not a live context, or it was not created with a GL context among its properties."},
    {-39, "clCreateFromGL", "The GL object's internal format has no OpenCL format. GL_RGBA8 is the safe choice."},
    {-64, "clCreateContext", "A property in the list is unknown to the driver, has a value that is not valid, or is given twice. A driver that cannot share with GL does not know CL_GL_CONTEXT_KHR."},
};
// clang-format on

const KnownError* find_error(int code) {
  for (const KnownError& error : known_errors)
    if (error.code == code)
      return &error;
  return nullptr;
}

}  // namespace

std::string error_name(int code) {
  const KnownError* error = find_error(code);
  return error != nullptr ? error->name : "an unknown error";
}

std::string error_cause(int code, std::string_view call) {
  for (const CauseInCall& special : causes_in_calls)
    if (special.code == code && call.starts_with(special.call))
      return special.cause;
  const KnownError* error = find_error(code);
  return error != nullptr ? error->cause : "The code is the driver's own; see its manual.";
}

std::string explain_error(int code, std::string_view call) {
  return fmt::format("{} failed with {} ({}). {}", call, error_name(code), code,
                     error_cause(code, call));
}

}  // namespace clsandbox
