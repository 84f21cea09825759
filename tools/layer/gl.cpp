#include "gl.hpp"

#include <algorithm>

#include "os/loaded_code.hpp"

namespace clsandbox::layer {
namespace {

enum : cl_GLenum {
  texture_binding_2d = 0x8069,
  texture_width = 0x1000,
  texture_height = 0x1001,
  texture_internal_format = 0x1003,
  texture_min_filter = 0x2801,
  texture_base_level = 0x813C,
  texture_max_level = 0x813D,
  texture_immutable_format = 0x912F,
  nearest = 0x2600,
  linear = 0x2601,
  copy_read_buffer = 0x8F36,
  buffer_size = 0x8764,
  red = 0x1903,
  red_green = 0x8227,
  rgba = 0x1908,
  red_integer = 0x8D94,
  red_green_integer = 0x8228,
  rgba_integer = 0x8D99,
  depth_component = 0x1902,
  signed_byte = 0x1400,
  unsigned_byte = 0x1401,
  signed_short = 0x1402,
  unsigned_short = 0x1403,
  signed_int = 0x1404,
  unsigned_int = 0x1405,
  single_float = 0x1406,
  half_float = 0x140B
};

struct SharedFormat {
  cl_GLint internal_format;
  cl_GLenum channels, type;
  cl_image_format image;
};

/// One type of channel, with the internal formats that have one, two and four such channels.
struct ChannelType {
  cl_channel_type image;
  cl_GLenum type;
  bool integer;
  std::array<cl_GLint, 3> internal_formats;
};

// With the next, this is the specification's table, less the two formats that have a stencil.
constexpr std::array<ChannelType, 12> channel_types{{
    {CL_UNORM_INT8, unsigned_byte, false, {0x8229, 0x822B, 0x8058}},      // GL_R8, RG8, RGBA8
    {CL_UNORM_INT16, unsigned_short, false, {0x822A, 0x822C, 0x805B}},    // 16
    {CL_SNORM_INT8, signed_byte, false, {0x8F94, 0x8F95, 0x8F97}},        // 8_SNORM
    {CL_SNORM_INT16, signed_short, false, {0x8F98, 0x8F99, 0x8F9B}},      // 16_SNORM
    {CL_HALF_FLOAT, half_float, false, {0x822D, 0x822F, 0x881A}},         // 16F
    {CL_FLOAT, single_float, false, {0x822E, 0x8230, 0x8814}},            // 32F
    {CL_SIGNED_INT8, signed_byte, true, {0x8231, 0x8237, 0x8D8E}},        // 8I
    {CL_SIGNED_INT16, signed_short, true, {0x8233, 0x8239, 0x8D88}},      // 16I
    {CL_SIGNED_INT32, signed_int, true, {0x8235, 0x823B, 0x8D82}},        // 32I
    {CL_UNSIGNED_INT8, unsigned_byte, true, {0x8232, 0x8238, 0x8D7C}},    // 8UI
    {CL_UNSIGNED_INT16, unsigned_short, true, {0x8234, 0x823A, 0x8D76}},  // 16UI
    {CL_UNSIGNED_INT32, unsigned_int, true, {0x8236, 0x823C, 0x8D70}},    // 32UI
}};

constexpr std::array<SharedFormat, 4> other_formats{{
    {rgba, rgba, unsigned_byte, {CL_RGBA, CL_UNORM_INT8}},
    {0x8C43, rgba, unsigned_byte, {CL_sRGBA, CL_UNORM_INT8}},               // GL_SRGB8_ALPHA8
    {0x81A5, depth_component, unsigned_short, {CL_DEPTH, CL_UNORM_INT16}},  // GL_DEPTH_COMPONENT16
    {0x8CAC, depth_component, single_float, {CL_DEPTH, CL_FLOAT}},          // GL_DEPTH_COMPONENT32F
}};

std::optional<SharedFormat> find_format(cl_GLint internal_format) {
  constexpr std::array<cl_channel_order, 3> orders{CL_R, CL_RG, CL_RGBA};
  constexpr std::array<cl_GLenum, 3> plain{red, red_green, rgba};
  constexpr std::array<cl_GLenum, 3> integer{red_integer, red_green_integer, rgba_integer};
  for (const ChannelType& each : channel_types)
    for (std::size_t i = 0; i < orders.size(); ++i)
      if (each.internal_formats[i] == internal_format)
        return SharedFormat{internal_format,
                            each.integer ? integer[i] : plain[i],
                            each.type,
                            {orders[i], each.image}};
  for (const SharedFormat& format : other_formats)
    if (format.internal_format == internal_format)
      return format;
  return std::nullopt;
}

using FunctionFinder = void* (*)(const char*);

/// The window system's way to GL's functions, for the system whose context is current.
FunctionFinder function_finder() {
  struct WindowSystem {
    const char *library, *current_context, *find_function;
  };
  constexpr std::array<WindowSystem, 4> systems{
      {{"libGL.so.1", "glXGetCurrentContext", "glXGetProcAddressARB"},
       {"libGLX.so.0", "glXGetCurrentContext", "glXGetProcAddressARB"},
       {"libEGL.so.1", "eglGetCurrentContext", "eglGetProcAddress"},
       {"opengl32.dll", "wglGetCurrentContext", "wglGetProcAddress"}}};
  // Looking for a library that is not loaded searches the disk, so the last find goes first.
  thread_local void* (*current_context)() = nullptr;
  thread_local FunctionFinder finder = nullptr;
  if (current_context != nullptr && current_context() != nullptr)
    return finder;
  for (const WindowSystem& system : systems) {
    current_context =
        reinterpret_cast<void* (*)()>(find_loaded_function(system.library, system.current_context));
    finder = reinterpret_cast<FunctionFinder>(
        find_loaded_function(system.library, system.find_function));
    if (current_context != nullptr && current_context() != nullptr)
      return finder;
  }
  return nullptr;
}

/// Calls a GL function. The values must have its parameters' sizes.
template <class Result = void, class... Values>
Result gl(const char* name, Values... values) {
  void* function = function_finder()(name);
  // WGL finds only what is newer than OpenGL 1.1. The library itself has the rest.
  if (function == nullptr)
    function = find_loaded_function("opengl32.dll", name);
  return reinterpret_cast<Result (*)(Values...)>(function)(values...);
}

cl_GLint setting(cl_GLenum name) {
  cl_GLint value = 0;
  gl("glGetIntegerv", name, &value);
  return value;
}

/// Binds an object for as long as it lives.
class Bound {
 public:
  Bound(const char* bind, cl_GLenum target, cl_GLenum binding, cl_GLuint name)
      : bind_(bind), target_(target), before_(setting(binding)) {
    gl(bind, target, name);
  }
  explicit Bound(const GlObject& object)
      : Bound(object.target != 0 ? "glBindTexture" : "glBindBuffer",
              object.target != 0 ? gl_texture_2d : cl_GLenum{copy_read_buffer},
              object.target != 0 ? texture_binding_2d : copy_read_buffer, object.name) {}
  ~Bound() { gl(bind_, target_, before_); }
  Bound(const Bound&) = delete;
  Bound& operator=(const Bound&) = delete;

 private:
  const char* bind_;
  cl_GLenum target_;
  cl_GLint before_;
};

/// Makes pixel transfers use tight rows in the host's memory, for as long as it lives.
class TightRows {
 public:
  TightRows() {
    for (std::size_t i = 0; i < tight.size(); ++i) {
      before_[i] = setting(tight[i].first);
      gl("glPixelStorei", tight[i].first, tight[i].second);
    }
  }
  ~TightRows() {
    for (std::size_t i = 0; i < tight.size(); ++i)
      gl("glPixelStorei", tight[i].first, before_[i]);
  }
  TightRows(const TightRows&) = delete;
  TightRows& operator=(const TightRows&) = delete;

 private:
  // ROW_LENGTH, SKIP_ROWS, SKIP_PIXELS and ALIGNMENT, for GL_UNPACK and then for GL_PACK.
  static constexpr std::array<std::pair<cl_GLenum, cl_GLint>, 8> tight{{{0xCF2, 0},
                                                                        {0xCF3, 0},
                                                                        {0xCF4, 0},
                                                                        {0xCF5, 1},
                                                                        {0xD02, 0},
                                                                        {0xD03, 0},
                                                                        {0xD04, 0},
                                                                        {0xD05, 1}}};
  std::array<cl_GLint, tight.size()> before_{};
  const Bound no_pack_buffer_{"glBindBuffer", 0x88EB, 0x88ED, 0};
  const Bound no_unpack_buffer_{"glBindBuffer", 0x88EC, 0x88EF, 0};
};

cl_GLint level_parameter(cl_GLint level, cl_GLenum name) {
  cl_GLint value = 0;
  gl("glGetTexLevelParameteriv", gl_texture_2d, level, name, &value);
  return value;
}

cl_GLint texture_parameter(cl_GLenum name) {
  cl_GLint value = 0;
  gl("glGetTexParameteriv", gl_texture_2d, name, &value);
  return value;
}

/// Whether the bound texture has every level that its filter may read.
bool has_its_mipmaps() {
  const cl_GLint filter = texture_parameter(texture_min_filter);
  if (filter == nearest || filter == linear || texture_parameter(texture_immutable_format) != 0)
    return true;
  const cl_GLint last = texture_parameter(texture_max_level);
  cl_GLint level = texture_parameter(texture_base_level);
  cl_GLint side =
      std::max(level_parameter(level, texture_width), level_parameter(level, texture_height));
  for (; side > 1 && level < last; side /= 2)
    if (level_parameter(++level, texture_width) == 0)
      return false;
  return true;
}

}  // namespace

std::optional<cl_image_format> image_format_for(cl_GLint internal_format) {
  const std::optional<SharedFormat> format = find_format(internal_format);
  return format ? std::optional(format->image) : std::nullopt;
}

bool has_current_gl_context() {
  return function_finder() != nullptr;
}

TextureShape texture_shape(const GlObject& texture) {
  if (gl<unsigned char>("glIsTexture", texture.name) == 0)
    return {};
  const Bound bound(texture);
  return {.width = static_cast<std::size_t>(level_parameter(texture.level, texture_width)),
          .height = static_cast<std::size_t>(level_parameter(texture.level, texture_height)),
          .internal_format = level_parameter(texture.level, texture_internal_format),
          .complete = has_its_mipmaps()};
}

std::size_t gl_buffer_size(const GlObject& buffer) {
  if (gl<unsigned char>("glIsBuffer", buffer.name) == 0)
    return 0;
  const Bound bound(buffer);
  std::int64_t size = 0;
  gl("glGetBufferParameteri64v", copy_read_buffer, buffer_size, &size);
  return size;
}

void read_gl_object(const GlObject& object, std::vector<char>& bytes) {
  const Bound bound(object);
  const std::optional<SharedFormat> format = find_format(object.internal_format);
  if (!format)
    return gl("glGetBufferSubData", copy_read_buffer, std::size_t{0}, bytes.size(), bytes.data());
  const TightRows rows;
  gl("glGetTexImage", gl_texture_2d, object.level, format->channels, format->type, bytes.data());
}

void write_gl_object(const GlObject& object, const std::vector<char>& bytes) {
  const Bound bound(object);
  if (const std::optional<SharedFormat> format = find_format(object.internal_format)) {
    const TightRows rows;
    gl("glTexSubImage2D", gl_texture_2d, object.level, 0, 0,
       level_parameter(object.level, texture_width), level_parameter(object.level, texture_height),
       format->channels, format->type, bytes.data());
  } else {
    gl("glBufferSubData", copy_read_buffer, std::size_t{0}, bytes.size(), bytes.data());
  }
  // Other GL contexts that share the object must see it too.
  gl("glFinish");
}

}  // namespace clsandbox::layer
