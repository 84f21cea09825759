// Changes a GL texture and a vertex buffer in a kernel, and prints what GL then holds. With no
// word, it makes no mistake. Status 77 means that there is no GL context to be had.

#define GL_GLEXT_PROTOTYPES
#include <CL/cl_gl.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <stdio.h>
#include <string.h>

#include "first_device.h"

#define MAKES(mistake) (argc > 1 && strcmp(argv[1], mistake) == 0)

static GLuint make_texture(const void* pixels, int complete) {
  GLuint texture;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 3, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  if (complete)
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  return texture;
}

// Sends a texture of each format that the device has through OpenCL, and counts those that differ.
static void try_formats(cl_context context, cl_command_queue queue) {
#define FORMATS(suffix, kind, type, image_type)                  \
  {GL_R##suffix, GL_RED##kind, type, {CL_R, image_type}},        \
      {GL_RG##suffix, GL_RG##kind, type, {CL_RG, image_type}}, { \
    GL_RGBA##suffix, GL_RGBA##kind, type, {                      \
      CL_RGBA, image_type                                        \
    }                                                            \
  }
  const struct {
    GLenum internal, channels, type;
    cl_image_format image;
  } formats[] = {FORMATS(8, , GL_UNSIGNED_BYTE, CL_UNORM_INT8),
                 FORMATS(16, , GL_UNSIGNED_SHORT, CL_UNORM_INT16),
                 FORMATS(8_SNORM, , GL_BYTE, CL_SNORM_INT8),
                 FORMATS(16_SNORM, , GL_SHORT, CL_SNORM_INT16),
                 FORMATS(16F, , GL_HALF_FLOAT, CL_HALF_FLOAT),
                 FORMATS(32F, , GL_FLOAT, CL_FLOAT),
                 FORMATS(8I, _INTEGER, GL_BYTE, CL_SIGNED_INT8),
                 FORMATS(16I, _INTEGER, GL_SHORT, CL_SIGNED_INT16),
                 FORMATS(32I, _INTEGER, GL_INT, CL_SIGNED_INT32),
                 FORMATS(8UI, _INTEGER, GL_UNSIGNED_BYTE, CL_UNSIGNED_INT8),
                 FORMATS(16UI, _INTEGER, GL_UNSIGNED_SHORT, CL_UNSIGNED_INT16),
                 FORMATS(32UI, _INTEGER, GL_UNSIGNED_INT, CL_UNSIGNED_INT32)};
  int right = 0, wrong = 0;
  for (size_t i = 0; i < sizeof formats / sizeof *formats; ++i) {
    const char from_gl[] = "0123456789:;<=>?", to_gl[] = "?>=<;:9876543210";
    char in_opencl[16] = "", in_gl[16] = "";
    const GLuint texture = make_texture(NULL, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, formats[i].internal, 1, 1, 0, formats[i].channels,
                 formats[i].type, from_gl);
    cl_int error = CL_SUCCESS;
    cl_mem image =
        clCreateFromGLTexture(context, CL_MEM_READ_WRITE, GL_TEXTURE_2D, 0, texture, &error);
    if (image == NULL) {
      wrong += error != CL_IMAGE_FORMAT_NOT_SUPPORTED;
      continue;
    }
    const size_t origin[3] = {0}, region[3] = {1, 1, 1};
    cl_image_format format;
    size_t bytes = 0;
    clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE, sizeof bytes, &bytes, NULL);
    clEnqueueAcquireGLObjects(queue, 1, &image, 0, NULL, NULL);
    clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, in_opencl, 0, NULL, NULL);
    clEnqueueWriteImage(queue, image, CL_TRUE, origin, region, 0, 0, to_gl, 0, NULL, NULL);
    clEnqueueReleaseGLObjects(queue, 1, &image, 0, NULL, NULL);
    clFinish(queue);
    glGetTexImage(GL_TEXTURE_2D, 0, formats[i].channels, formats[i].type, in_gl);
    const int same = memcmp(&format, &formats[i].image, sizeof format) == 0 &&
                     memcmp(in_opencl, from_gl, bytes) == 0 && memcmp(in_gl, to_gl, bytes) == 0;
    right += same && formats[i].image.image_channel_order == CL_RGBA;
    wrong += !same;
    clReleaseMemObject(image);
  }
  printf("%d wrong, %s\n", wrong, right >= 10 ? "all that are required" : "too few");
}

int main(int argc, char** argv) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
    return 77;
  EGLContext gl = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
  if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl))
    return 77;
  unsigned char pixels[24] = {[20] = 55};
  float vertices[3] = {1, 2, 3};
  const GLuint in = make_texture(pixels, !MAKES("incomplete")), out = make_texture(NULL, 1);
  GLuint vertex_buffer;
  glGenBuffers(1, &vertex_buffer);
  glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer);
  glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_DYNAMIC_DRAW);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 2);

  cl_platform_id platform;
  clGetDeviceInfo(first_device(), CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
  const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                              (cl_context_properties)platform,
                                              CL_GL_CONTEXT_KHR,
                                              (cl_context_properties)gl,
                                              CL_EGL_DISPLAY_KHR,
                                              (cl_context_properties)display,
                                              0};
  cl_int (*ask)(const cl_context_properties*, cl_uint, size_t, void*, size_t*) =
      clGetExtensionFunctionAddressForPlatform(platform, "clGetGLContextInfoKHR");
  cl_device_id device = NULL;
  ask(properties, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id), &device, NULL);
  cl_context context =
      clCreateContext(MAKES("plain-context") ? NULL : properties, 1, &device, NULL, NULL, NULL);
  cl_mem shared[3] = {
      clCreateFromGLTexture(context, CL_MEM_READ_ONLY, GL_TEXTURE_2D, 0, in, NULL),
      clCreateFromGLTexture(context, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, out, NULL),
      clCreateFromGLBuffer(context, CL_MEM_READ_WRITE, vertex_buffer, NULL)};
  if (shared[0] == NULL)
    return 4;

  const char* source =
      "kernel void change(read_only image2d_t in, write_only image2d_t out, "
      "                   global const float *v) {"
      "  int2 at = (int2)(get_global_id(0), get_global_id(1));"
      "  write_imagef(out, at, 1.0f - read_imagef(in, at));"
      "  if (at.y == 0) ((global float *)v)[at.x] *= 10.0f; }";
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  if (MAKES("formats")) {
    try_formats(context, queue);
    return 0;
  }
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 1, &device, "", NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "change", NULL);
  for (cl_uint i = 0; i < 3; ++i)
    clSetKernelArg(kernel, i, sizeof(cl_mem), &shared[i]);
  const cl_buffer_region all = {0, sizeof vertices};
  cl_mem part = clCreateSubBuffer(shared[2], 0, CL_BUFFER_CREATE_TYPE_REGION, &all, NULL);
  if (MAKES("part"))
    clSetKernelArg(kernel, 2, sizeof(cl_mem), &part);
  if (MAKES("part-not-acquired"))
    clEnqueueReadBuffer(queue, part, CL_TRUE, 0, sizeof vertices, vertices, 0, NULL, NULL);
  // What was made from the context keeps it alive.
  clReleaseContext(context);

  if (MAKES("redefined"))
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  glFinish();
  if (!MAKES("no-acquire") && clEnqueueAcquireGLObjects(queue, 3, shared, 0, NULL, NULL) != 0)
    return 4;
  if (MAKES("acquires-twice"))
    clEnqueueAcquireGLObjects(queue, 1, shared, 0, NULL, NULL);
  const size_t global[2] = {3, 2};
  if (clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, NULL, 0, NULL, NULL) != CL_SUCCESS)
    return 4;
  if (!MAKES("no-release"))
    clEnqueueReleaseGLObjects(queue, 3, shared, 0, NULL, NULL);
  if (!MAKES("no-finish"))
    clFinish(queue);

  GLint row_length = 0;
  glGetIntegerv(GL_UNPACK_ROW_LENGTH, &row_length);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof vertices, vertices);
  printf("vertex %g, row length %d, error %u, red %d\n", vertices[2], row_length, glGetError(),
         pixels[20]);

  for (int i = 0; i < 3; ++i)
    clReleaseMemObject(shared[i]);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseMemObject(part);
  return 0;
}
