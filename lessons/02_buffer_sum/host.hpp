#pragma once

// The whole life of an OpenCL program, in the C API.

#include <CL/cl.h>

#include <functional>
#include <vector>

/// Gets the status of every call. It throws unless that is CL_SUCCESS.
using Check = std::function<void(cl_int status, const char* call)>;

struct Objects {
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  cl_program program = nullptr;
  cl_kernel kernel = nullptr;
  cl_mem a = nullptr, b = nullptr, out = nullptr;
  cl_event launch = nullptr, download = nullptr;
};

struct Setting {
  unsigned platform = 0, device = 0;  // places in the driver's lists
  const char* source = "";
  const char* options = "";
  const char* kernel = "";
};

/// Done once: find a device, and compile the kernel for it.
inline void set_up(Objects& cl, const Setting& want, const Check& check) {
  cl_platform_id platforms[16] = {};
  cl_int status = clGetPlatformIDs(16, platforms, nullptr);
  check(status, "clGetPlatformIDs");

  cl_device_id devices[64] = {};
  status = clGetDeviceIDs(platforms[want.platform], CL_DEVICE_TYPE_ALL, 64,
                          devices, nullptr);
  check(status, "clGetDeviceIDs");
  cl_device_id device = devices[want.device];

  cl.context =
      clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  check(status, "clCreateContext");

  cl.queue = clCreateCommandQueue(cl.context, device,
                                  CL_QUEUE_PROFILING_ENABLE, &status);
  check(status, "clCreateCommandQueue");

  const char* source = want.source;
  cl.program =
      clCreateProgramWithSource(cl.context, 1, &source, nullptr, &status);
  check(status, "clCreateProgramWithSource");

  status = clBuildProgram(cl.program, 1, &device, want.options, nullptr,
                          nullptr);
  check(status, "clBuildProgram");

  cl.kernel = clCreateKernel(cl.program, want.kernel, &status);
  check(status, "clCreateKernel");
}

/// With a pointer, `flags` must say what it is for: CL_MEM_COPY_HOST_PTR.
inline void upload(Objects& cl, std::vector<float>& a,
                   std::vector<float>& b, cl_mem_flags flags,
                   const Check& check) {
  const size_t bytes = a.size() * sizeof(float);  // bytes, not floats
  cl_int status = CL_SUCCESS;
  cl.a = clCreateBuffer(cl.context, flags, bytes, a.data(), &status);
  check(status, "clCreateBuffer");

  cl.b = clCreateBuffer(cl.context, flags, bytes, b.data(), &status);
  check(status, "clCreateBuffer");

  cl.out = clCreateBuffer(cl.context, CL_MEM_READ_WRITE, bytes, nullptr,
                          &status);
  check(status, "clCreateBuffer");

  status = clSetKernelArg(cl.kernel, 0, sizeof(cl_mem), &cl.a);
  check(status, "clSetKernelArg");
  status = clSetKernelArg(cl.kernel, 1, sizeof(cl_mem), &cl.b);
  check(status, "clSetKernelArg");
  status = clSetKernelArg(cl.kernel, 2, sizeof(cl_mem), &cl.out);
  check(status, "clSetKernelArg");
}

/// For a kernel with a guard: its fourth parameter, by value.
inline void pass_count(Objects& cl, cl_uint n, const Check& check) {
  check(clSetKernelArg(cl.kernel, 3, sizeof n, &n), "clSetKernelArg");
}

/// The number of work-items must be a multiple of the group size.
inline size_t round_up(size_t n, size_t group) {
  return (n + group - 1) / group * group;
}

/// With a null `group`, the driver picks a size that divides `items`.
inline void run(Objects& cl, size_t items, const size_t* group,
                std::vector<float>& out, const Check& check) {
  cl_int status =
      clEnqueueNDRangeKernel(cl.queue, cl.kernel, 1, nullptr, &items, group,
                             0, nullptr, &cl.launch);
  check(status, "clEnqueueNDRangeKernel");

  // CL_TRUE: do not return until the numbers have arrived.
  status = clEnqueueReadBuffer(cl.queue, cl.out, CL_TRUE, 0,
                               out.size() * sizeof(float), out.data(), 0,
                               nullptr, &cl.download);
  check(status, "clEnqueueReadBuffer");
}

/// Whatever was created is released, also after an error.
inline void release_data(Objects& cl) {
  for (cl_event* event : {&cl.launch, &cl.download}) {
    if (*event != nullptr)
      clReleaseEvent(*event);
    *event = nullptr;
  }
  for (cl_mem* buffer : {&cl.a, &cl.b, &cl.out}) {
    if (*buffer != nullptr)
      clReleaseMemObject(*buffer);
    *buffer = nullptr;
  }
}

inline void release_all(Objects& cl) {
  release_data(cl);
  if (cl.kernel != nullptr)
    clReleaseKernel(cl.kernel);
  if (cl.program != nullptr)
    clReleaseProgram(cl.program);
  if (cl.queue != nullptr)
    clReleaseCommandQueue(cl.queue);
  if (cl.context != nullptr)
    clReleaseContext(cl.context);
  cl = {};
}
