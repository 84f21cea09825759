// Uses the corners of the API. Each word is one way; most of them are lawful. Status 77 means that
// the device lacks what the way needs.

#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <stdio.h>
#include <string.h>

#include "first_device.h"

static const char* way;
static cl_device_id device;
static cl_context context;
static int result;

#define IS(word) (strcmp(way, word) == 0)

static void needs(int offered) {
  if (!offered)
    exit(77);
}

static cl_command_queue new_queue(cl_command_queue_properties flags) {
  cl_command_queue queue = clCreateCommandQueue(context, device, flags, NULL);
  needs(queue != NULL);
  return queue;
}

static void CL_CALLBACK nothing(void* arguments) {
  (void)arguments;
}

// Reads 7 without blocking, and then waits in some way, or only seems to.
static void read_and_wait(cl_mem buffer) {
  const int shuffled = strncmp(way, "shuffled-", 9) == 0;
  cl_command_queue queue = new_queue(shuffled ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
  cl_command_queue other = new_queue(0);
  cl_event read = NULL, later = NULL;
  int spare = 0;
  clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, sizeof result, &result, 0, NULL, &read);
  clFlush(queue);
  if (strncmp(way, "svm-", 4) == 0) {
    cl_bitfield svm = 0;
    clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, sizeof svm, &svm, NULL);
    needs(svm != 0);
    void* shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 0);
    if (IS("svm-copy"))
      clEnqueueSVMMemcpy(queue, CL_TRUE, shared, &spare, sizeof spare, 0, NULL, NULL);
    if (IS("svm-map"))
      clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, shared, 64, 0, NULL, NULL);
    if (IS("svm-fill"))
      clEnqueueSVMMemFill(queue, shared, &spare, sizeof spare, 64, 0, NULL, &later);
  }
  if (IS("native"))
    needs(clEnqueueNativeKernel(queue, nothing, NULL, 0, 0, NULL, NULL, 0, NULL, &later) == 0);
  if (IS("shuffled-marker"))
    clEnqueueMarkerWithWaitList(queue, 0, NULL, &later);
  if (IS("shuffled-barrier"))
    clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL);
  if (IS("shuffled-barrier") || IS("shuffled-read"))
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof spare, &spare, 0, NULL, NULL);
  if (IS("shuffled-event") || IS("shuffled-list"))
    clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, sizeof spare, &spare, IS("shuffled-list"),
                        IS("shuffled-list") ? &read : NULL, &later);
  if (IS("shuffled-finish"))
    clFinish(queue);
  if (IS("released-queue"))
    clEnqueueMarkerWithWaitList(other, 1, &read, NULL);
  if (!IS("released-event") && !IS("released-unused"))
    clReleaseEvent(read);
  clReleaseCommandQueue(queue);
  if (IS("released-event"))
    later = read;
  if (IS("released-unused"))
    clReleaseEvent(read);
  if (later != NULL) {
    clWaitForEvents(1, &later);
    clReleaseEvent(later);
  }
  clFinish(other);
  clReleaseCommandQueue(other);
}

// The buffer's last reference goes, but its sub-buffer keeps it alive and gives it back.
static void use_parent(cl_mem* buffer) {
  const cl_buffer_region half = {0, 128};
  cl_mem part = clCreateSubBuffer(*buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &half, NULL);
  clReleaseMemObject(*buffer);
  clGetMemObjectInfo(part, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), buffer, NULL);
  const char* source = "kernel void add(global int *x) { ++*x; }";
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 1, &device, "", NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "add", NULL);
  clReleaseProgram(program);
  cl_command_queue queue = new_queue(0);
  clSetKernelArg(kernel, 0, sizeof(cl_mem), buffer);
  clEnqueueTask(queue, kernel, 0, NULL, NULL);
  clEnqueueReadBuffer(queue, *buffer, CL_TRUE, 0, sizeof result, &result, 0, NULL, NULL);
  clRetainMemObject(*buffer);
  clReleaseMemObject(part);
  clReleaseKernel(kernel);
  clReleaseCommandQueue(queue);
}

static void move_shapes(cl_mem buffer, int* values) {
  const cl_image_format packed = {CL_RGBA, CL_UNORM_INT_101010_2}, plain = {CL_RGBA, CL_UNORM_INT8};
  const int is_packed = IS("shape-packed") || IS("shape-packed-short");
  const cl_image_desc shape = {IS("shape-deep") ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D, 4,
                               2, 2, .image_row_pitch = IS("shape-packed-short") ? 8 : 16};
  cl_mem image = clCreateImage(context, CL_MEM_COPY_HOST_PTR, is_packed ? &packed : &plain, &shape,
                               values, NULL);
  cl_command_queue queue = new_queue(0);
  const size_t zero[3] = {0}, right[3] = {2}, half[3] = {2, 2, 1}, deep[3] = {4, 2, 3};
  const size_t rows[3] = {16, 17, 1};
  if (IS("shape-deep"))
    clEnqueueReadImage(queue, image, CL_TRUE, zero, deep, 0, 0, values, 0, NULL, NULL);
  if (IS("shape-rows"))
    clEnqueueReadBufferRect(queue, buffer, CL_TRUE, zero, zero, rows, 0, 0, 0, 0, values, 0, NULL,
                            NULL);
  if (IS("shape-halves")) {
    int pixels[8] = {0};
    clEnqueueReadImage(queue, image, CL_FALSE, zero, half, 16, 0, pixels + 2, 0, NULL, NULL);
    clEnqueueReadImage(queue, image, CL_FALSE, right, half, 16, 0, pixels, 0, NULL, NULL);
    clFinish(queue);
    result = pixels[2];
  }
  clReleaseCommandQueue(queue);
  if (image != NULL)
    clReleaseMemObject(image);
}

int main(int argc, char** argv) {
  way = argv[argc - 1];
  device = first_device();
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  int values[64] = {7};
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
  if (IS("parent"))
    use_parent(&buffer);
  else if (strncmp(way, "shape-", 6) == 0)
    move_shapes(buffer, values);
  else
    read_and_wait(buffer);
  printf("%d\n", result);
  clReleaseMemObject(buffer);
  clReleaseContext(context);
  return 0;
}
