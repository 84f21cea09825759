#pragma once

// OpenCL and OpenGL working on the same memory. Every function here needs a current OpenGL context.

#include <algorithm>
#include <utility>

#include "gl_properties.hpp"

/// A picture in OpenGL's memory, four bytes a texel.
class Texture {
 public:
  Texture(int width, int height, const void* rgba) {
    glGenTextures(1, &name_);
    glBindTexture(GL_TEXTURE_2D, name_);
    // The default filter wants smaller copies of the picture. Without them the texture is
    // "incomplete", and OpenCL refuses it.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
  }
  ~Texture() { glDeleteTextures(1, &name_); }
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

/// The device that draws the current OpenGL context, if `platform` has it; otherwise null.
inline cl_device_id device_behind_gl(cl_platform_id platform) {
  const auto ask = reinterpret_cast<clGetGLContextInfoKHR_fn>(
      clGetExtensionFunctionAddressForPlatform(platform, "clGetGLContextInfoKHR"));
  // Where no device matches, the call succeeds and writes nothing.
  cl_device_id device = nullptr;
  if (ask != nullptr)
    ask(gl_properties(platform).data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id),
        &device, nullptr);
  return device;
}

/// Sharing is settled when the context is made. It cannot be added to one later.
inline cl::Context shared_context(const cl::Device& device) {
  const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
  const auto properties = gl_properties(platform());
  return {device, properties.data()};
}

/// A second name for the texture: the host copies nothing. Release it before the texture.
inline cl::Image2D share_texture(const cl::Context& context, const Texture& texture) {
  cl_int error = CL_SUCCESS;
  cl_mem image =
      clCreateFromGLTexture(context(), CL_MEM_READ_WRITE, GL_TEXTURE_2D, 0, texture.name(), &error);
  if (error != CL_SUCCESS)
    throw cl::Error(error, "clCreateFromGLTexture");
  return cl::Image2D(image);
}

/// Lesson 11's ping-pong, on images.
struct Images {
  cl::Image2D now, next;
  std::size_t width = 0, height = 0;
};

/// Launches in groups of up to `group_items`; a kernel's own limit can be as low as 1.
inline void enqueue_generations(const cl::CommandQueue& queue, cl::Kernel& kernel, Images& board,
                                int generations, std::size_t group_items) {
  const auto device = queue.getInfo<CL_QUEUE_DEVICE>();
  const std::size_t limit =
      std::min(group_items, kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device));
  const std::size_t across = std::min<std::size_t>(16, limit);
  const std::size_t down = limit / across;
  const cl::NDRange items((board.width + across - 1) / across * across,
                          (board.height + down - 1) / down * down);
  for (int i = 0; i < generations; ++i) {
    kernel.setArg(0, board.now);
    kernel.setArg(1, board.next);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, items, {across, down});
    std::swap(board.now, board.next);
  }
}

/// A frame by sharing: OpenCL borrows the textures, and gives them back.
inline void frame_shared(const cl::CommandQueue& queue, cl::Kernel& kernel, Images& board,
                         int generations, std::size_t group_items) {
  const std::vector<cl::Memory> both{board.now, board.next};
  glFinish();  // OpenGL is done with them
  queue.enqueueAcquireGLObjects(&both);
  enqueue_generations(queue, kernel, board, generations, group_items);
  queue.enqueueReleaseGLObjects(&both);
  queue.finish();  // OpenCL is done with them
}

inline void upload_texture(const Texture& texture, int width, int height, const void* rgba) {
  glBindTexture(GL_TEXTURE_2D, texture.name());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
  glFinish();
}

/// A frame by copying: down to the host's `rgba`, and straight back up into the texture, if any.
inline void frame_copied(const cl::CommandQueue& queue, cl::Kernel& kernel, Images& board,
                         int generations, std::size_t group_items, void* rgba,
                         const Texture* texture) {
  enqueue_generations(queue, kernel, board, generations, group_items);
  queue.enqueueReadImage(board.now, CL_TRUE, {0, 0, 0}, {board.width, board.height, 1}, 0, 0, rgba);
  if (texture != nullptr)
    upload_texture(*texture, board.width, board.height, rgba);
}

/// An OpenGL vertex buffer, as an ordinary OpenCL buffer.
inline cl::Buffer share_vertices(const cl::Context& context, GLuint vertex_buffer) {
  cl_int error = CL_SUCCESS;
  cl_mem buffer = clCreateFromGLBuffer(context(), CL_MEM_READ_WRITE, vertex_buffer, &error);
  if (error != CL_SUCCESS)
    throw cl::Error(error, "clCreateFromGLBuffer");
  return cl::Buffer(buffer);
}

inline void enqueue_vertices(const cl::CommandQueue& queue, cl::Kernel& kernel,
                             const cl::Buffer& vertices, cl_uint n, float time) {
  kernel.setArg(0, vertices);
  kernel.setArg(1, n);
  kernel.setArg(2, time);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(n));
}

/// The same five moves as for textures.
inline void vertices_shared(const cl::CommandQueue& queue, cl::Kernel& kernel,
                            const cl::Buffer& vertices, cl_uint n, float time) {
  const std::vector<cl::Memory> borrowed{vertices};
  glFinish();
  queue.enqueueAcquireGLObjects(&borrowed);
  enqueue_vertices(queue, kernel, vertices, n, time);
  queue.enqueueReleaseGLObjects(&borrowed);
  queue.finish();
}
