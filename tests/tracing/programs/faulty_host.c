// Scales ten numbers and prints the last. With no word, it makes no mistake.

#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "first_device.h"

#define MAKES(mistake) (argc > 1 && strcmp(argv[1], mistake) == 0)

int main(int argc, char** argv) {
  const char* source = MAKES("syntax") ? "kernel void scale() { missing = 1; }"
                                       : "kernel void scale(global float *values, float factor,"
                                         "                  local float *scratch)"
                                         "{ values[get_global_id(0)] *= factor; }";
  float values[10] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
  cl_device_id device = first_device();
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  if (clBuildProgram(program, 1, &device, "-DUNUSED", NULL, NULL) != CL_SUCCESS)
    return 4;
  cl_kernel kernel = clCreateKernel(program, "scale", NULL);

  if (MAKES("host-pointer"))
    clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof values, values, NULL);
  if (MAKES("no-host-pointer"))
    clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, NULL, NULL);
  if (MAKES("row-pitch")) {
    const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 4, 2, .image_row_pitch = 4};
    cl_mem image = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape, values, NULL);
    if (image != NULL)
      clReleaseMemObject(image);
  }
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof values, NULL, NULL);
  clEnqueueWriteBuffer(queue, buffer, CL_FALSE, MAKES("range") ? 4 : 0, sizeof values, values, 0,
                       NULL, NULL);

  const float factor = 2.5f;
  const double wide_factor = 2.5;
  if (MAKES("buffer-size"))
    clSetKernelArg(kernel, 0, sizeof values, values);
  if (MAKES("scalar-size"))
    clSetKernelArg(kernel, 1, sizeof wide_factor, &wide_factor);
  if (MAKES("local-value"))
    clSetKernelArg(kernel, 2, sizeof values, values);
  if (MAKES("index"))
    clSetKernelArg(kernel, 3, sizeof factor, &factor);
  if (MAKES("null-release"))
    clReleaseMemObject(NULL);
  clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
  if (!MAKES("unset"))
    clSetKernelArg(kernel, 1, sizeof factor, &factor);
  clSetKernelArg(kernel, 2, 64, NULL);

  const size_t global = 10, local = MAKES("local-size") ? 4 : 5;
  cl_event launched = NULL, read = NULL;
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, &launched);
  const int blocks = !MAKES("unfinished") && !MAKES("waits-late") && !MAKES("waits-for-event");
  clEnqueueReadBuffer(queue, buffer, blocks, 0, sizeof values, values, 0, NULL, &read);
  if (MAKES("waits-for-event"))
    clWaitForEvents(1, &read);
  printf("%g\n", values[9]);
  if (MAKES("waits-late"))
    clFinish(queue);
  if (MAKES("crash"))
    raise(SIGKILL);

  if (MAKES("asks")) {
    cl_command_queue_properties flags = 99;
    cl_ulong time = 0;
    char options[64] = "";
    clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof flags, &flags, NULL);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, 64, options, NULL);
    printf("%d %d %s\n", (int)flags,
           clGetEventProfilingInfo(launched, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL),
           options);
  }

  if (launched != NULL)
    clReleaseEvent(launched);
  clReleaseEvent(read);
  if (MAKES("extra-retain"))
    clRetainKernel(kernel);
  if (!MAKES("leak"))
    clReleaseMemObject(buffer);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return 0;
}
