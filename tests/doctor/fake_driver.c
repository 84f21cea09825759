// Just enough of an OpenCL driver to be loaded, listed and asked to build. FAULT picks what goes
// wrong.

#include <CL/cl_icd.h>
#include <signal.h>
#include <string.h>

static cl_icd_dispatch table;
static struct { cl_icd_dispatch* dispatch; } object = {&table};

static int has_fault(const char* name) {
  return strcmp(FAULT, name) == 0;
}

static cl_int answer(const void* value, size_t size, void* out, size_t* size_out) {
  if (out)
    memcpy(out, value, size);
  if (size_out)
    *size_out = size;
  return CL_SUCCESS;
}

static cl_int answer_text(const char* text, void* out, size_t* size_out) {
  return answer(text, strlen(text) + 1, out, size_out);
}

static void* made(cl_int* error) {
  if (error)
    *error = CL_SUCCESS;
  return &object;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"

static cl_int platform_ids(cl_uint room, cl_platform_id* out, cl_uint* count) {
  if (has_fault("crashes"))
    raise(SIGSEGV);
  if (has_fault("no_platform"))
    return CL_PLATFORM_NOT_FOUND_KHR;
  if (out)
    *out = made(NULL);
  if (count)
    *count = 1;
  return CL_SUCCESS;
}

static cl_int platform_info(cl_platform_id id, cl_uint what, size_t room, void* out, size_t* size) {
  if (what == CL_PLATFORM_EXTENSIONS)
    return answer_text("cl_khr_icd", out, size);
  if (what == CL_PLATFORM_VERSION)
    return answer_text("OpenCL 1.2 ", out, size);
  return answer_text(has_fault("no_device") ? "rusticl" : "Fake", out, size);
}

static cl_int device_ids(cl_platform_id id, cl_device_type type, cl_uint room, cl_device_id* out,
                         cl_uint* count) {
  if (count)
    *count = has_fault("no_device") ? 0 : 1;
  if (out)
    *out = made(NULL);
  return has_fault("no_device") ? CL_DEVICE_NOT_FOUND : CL_SUCCESS;
}

static cl_int device_info(cl_device_id id, cl_uint what, size_t room, void* out, size_t* size) {
  const void* platform = &object;
  if (what == CL_DEVICE_PLATFORM)
    return answer(&platform, sizeof platform, out, size);
  if (what >= CL_DEVICE_NAME && what <= CL_DEVICE_EXTENSIONS)
    return answer_text("Fake " FAULT, out, size);
  if (out)
    memset(out, 0, room);
  if (size)
    *size = 1;
  return CL_SUCCESS;
}

static cl_context make_context(const cl_context_properties* properties, cl_uint count,
                               const cl_device_id* devices,
                               void (*notify)(const char*, const void*, size_t, void*), void* data,
                               cl_int* error) {
  return made(error);
}

static cl_command_queue make_queue(cl_context context, cl_device_id device,
                                   cl_command_queue_properties properties, cl_int* error) {
  return made(error);
}

static cl_program make_program(cl_context context, cl_uint count, const char** texts,
                               const size_t* sizes, cl_int* error) {
  return made(error);
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id* devices,
                    const char* options, void (*notify)(cl_program, void*), void* data) {
  if (has_fault("crashes_in_build"))
    raise(SIGSEGV);
  return has_fault("cannot_build") ? CL_BUILD_PROGRAM_FAILURE : CL_SUCCESS;
}

static cl_int program_info(cl_program program, cl_uint what, size_t room, void* out, size_t* size) {
  const void* device = &object;
  return answer(&device, sizeof device, out, size);
}

static cl_int build_info(cl_program program, cl_device_id device, cl_uint what, size_t room,
                         void* out, size_t* size) {
  return answer_text("no compiler here", out, size);
}

static cl_mem make_buffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                          cl_int* error) {
  *error = CL_OUT_OF_RESOURCES;
  return NULL;
}

static cl_int keep_device(cl_device_id device) {
  return CL_SUCCESS;
}

static cl_int release_context(cl_context context) {
  return CL_SUCCESS;
}

static cl_int release_queue(cl_command_queue queue) {
  return CL_SUCCESS;
}

static cl_int release_program(cl_program program) {
  return CL_SUCCESS;
}

void* clGetExtensionFunctionAddress(const char* name) {
  table.clGetPlatformInfo = platform_info;
  table.clGetDeviceIDs = device_ids;
  table.clGetDeviceInfo = device_info;
  table.clRetainDevice = table.clReleaseDevice = keep_device;
  table.clCreateContext = make_context;
  table.clReleaseContext = release_context;
  table.clCreateCommandQueue = make_queue;
  table.clReleaseCommandQueue = release_queue;
  table.clCreateProgramWithSource = make_program;
  table.clReleaseProgram = release_program;
  table.clBuildProgram = build;
  table.clGetProgramInfo = program_info;
  table.clGetProgramBuildInfo = build_info;
  table.clCreateBuffer = make_buffer;
  if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
    return __extension__(void*) platform_ids;
  return strcmp(name, "clGetPlatformInfo") == 0 ? __extension__(void*) platform_info : NULL;
}
