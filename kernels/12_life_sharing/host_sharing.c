// Reads a board's width and height, a number of generations, and the
// cells, row by row. GL gets the board as a texture, OpenCL advances it
// there, and what GL then holds is printed. Fill in the two missing
// parts. The loop that is already here breaks a rule of sharing.
// By hand:
//   cc host_sharing.c -lOpenCL -lEGL -lGL
//   (on Windows: -lOpenCL -lopengl32 -lgdi32)
//   echo 4 3 1  0 0 0 0  1 1 1 0  0 0 0 0 |
//     clsandbox trace --emulate-sharing -- ./a.out

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_gl.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <EGL/egl.h>
#include <EGL/eglext.h>
#endif
#include <GL/gl.h>
#include <stdio.h>
#include <stdlib.h>

static const char *source =
    "kernel void life_image(read_only image2d_t now, write_only "
    "image2d_t next) {\n"
    "  int2 at = (int2)(get_global_id(0), get_global_id(1)), size = "
    "get_image_dim(now);\n"
    "  int block = 0;\n"
    "  for (int dy = -1; dy <= 1; ++dy)\n"
    "    for (int dx = -1; dx <= 1; ++dx)\n"
    "      block += read_imagef(now, (at + (int2)(dx, dy) + size) % "
    "size).x > 0.5f;\n"
    "  bool alive = block == 3 || (block == 4 && read_imagef(now, "
    "at).x > 0.5f);\n"
    "  write_imagef(next, at, (float4)(alive ? 1.0f : 0.0f, 0.0f, "
    "0.0f, 1.0f));\n"
    "}\n";

static void check(cl_int error, const char *what)
{
    if (error != CL_SUCCESS) {
        fprintf(stderr, "%s failed with error %d\n", what, error);
        exit(1);
    }
}

// The first device of the first platform that has one.
static cl_device_id first_device(void)
{
    cl_platform_id platforms[16];
    cl_uint count = 0;
    check(clGetPlatformIDs(16, platforms, &count), "clGetPlatformIDs");
    for (cl_uint i = 0; i < count && i < 16; ++i) {
        cl_device_id device;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device,
                           NULL) == CL_SUCCESS)
            return device;
    }
    fprintf(stderr, "There is no OpenCL device\n");
    exit(1);
}

static cl_program build(cl_context context, cl_device_id device)
{
    cl_int error;
    cl_program program =
        clCreateProgramWithSource(context, 1, &source, NULL, &error);
    check(error, "clCreateProgramWithSource");
    error = clBuildProgram(program, 1, &device, "", NULL, NULL);
    if (error != CL_SUCCESS) {
        char log[8192] = "";
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG,
                              sizeof log, log, NULL);
        fprintf(stderr, "%s\n", log);
    }
    check(error, "clBuildProgram");
    return program;
}

static double read_number(void)
{
    double number;
    if (scanf("%lf", &number) != 1) {
        fprintf(stderr, "The input ended too soon\n");
        exit(2);
    }
    return number;
}

// Makes a GL context current. It shows no window.
static void start_gl(void)
{
#ifdef _WIN32
    const PIXELFORMATDESCRIPTOR format = {
        sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL};
    HDC display =
        GetDC(CreateWindowA("STATIC", "", 0, 0, 0, 1, 1, 0, 0, 0, 0));
    SetPixelFormat(display, ChoosePixelFormat(display, &format),
                   &format);
    if (!wglMakeCurrent(display, wglCreateContext(display))) {
        fprintf(stderr, "WGL gives no GL context here\n");
        exit(1);
    }
#else
    EGLDisplay display = eglGetPlatformDisplay(
        EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL) ||
        !eglBindAPI(EGL_OPENGL_API) ||
        !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                        eglCreateContext(display, EGL_NO_CONFIG_KHR,
                                         EGL_NO_CONTEXT, NULL))) {
        fprintf(stderr, "EGL gives no GL context here (Debian and "
                        "Ubuntu: install libegl-mesa0)\n");
        exit(1);
    }
#endif
}

static GLuint make_texture(int width, int height,
                           const unsigned char *pixels)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels);
    return texture;
}

int main(void)
{
    const int width = (int)read_number();
    const int height = (int)read_number();
    const int generations = (int)read_number();
    const size_t cells = (size_t)width * height;
    unsigned char *pixels = calloc(cells, 4);
    for (size_t i = 0; i < cells; ++i)
        pixels[4 * i] = read_number() != 0 ? 255 : 0;

    start_gl();
    const GLuint textures[2] = {make_texture(width, height, pixels),
                                make_texture(width, height, pixels)};

    cl_int error;
    cl_device_id device = first_device();
    cl_platform_id platform;
    check(clGetDeviceInfo(device, CL_DEVICE_PLATFORM,
                          sizeof(cl_platform_id), &platform, NULL),
          "clGetDeviceInfo");
    // clang-format off
  const cl_context_properties properties[] = {
      CL_CONTEXT_PLATFORM, (cl_context_properties)platform,
#ifdef _WIN32
      CL_GL_CONTEXT_KHR,   (cl_context_properties)wglGetCurrentContext(),
      CL_WGL_HDC_KHR,      (cl_context_properties)wglGetCurrentDC(),
#else
      CL_GL_CONTEXT_KHR,   (cl_context_properties)eglGetCurrentContext(),
      CL_EGL_DISPLAY_KHR,  (cl_context_properties)eglGetCurrentDisplay(),
#endif
      0};
    // clang-format on
    cl_context context =
        clCreateContext(properties, 1, &device, NULL, NULL, &error);
    check(error, "clCreateContext");
    cl_command_queue queue =
        clCreateCommandQueue(context, device, 0, &error);
    check(error, "clCreateCommandQueue");
    cl_program program = build(context, device);
    cl_kernel kernel = clCreateKernel(program, "life_image", &error);
    check(error, "clCreateKernel");

    cl_mem images[2] = {NULL, NULL};
    // TODO 1. Make images[0] and images[1] from the two textures.
    // Kernels read and write both.

    for (int generation = 0; generation < generations; ++generation) {
        const size_t global[2] = {width, height};
        check(clSetKernelArg(kernel, 0, sizeof(cl_mem),
                             &images[generation % 2]),
              "clSetKernelArg");
        check(clSetKernelArg(kernel, 1, sizeof(cl_mem),
                             &images[1 - generation % 2]),
              "clSetKernelArg");
        check(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global,
                                     NULL, 0, NULL, NULL),
              "clEnqueueNDRangeKernel");
    }

    // TODO 2. Give the textures back to GL, and make sure that this has
    // happened.

    // A real program would draw the texture here.
    glBindTexture(GL_TEXTURE_2D, textures[generations % 2]);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (size_t i = 0; i < cells; ++i)
        printf("%d%c", pixels[4 * i] > 127,
               (i + 1) % width == 0 ? '\n' : ' ');

    clReleaseMemObject(images[0]);
    clReleaseMemObject(images[1]);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    free(pixels);
    return 0;
}
