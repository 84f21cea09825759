// cl_khr_gl_sharing: its rules, and an emulation that copies at each acquire and release.

#include <fmt/core.h>

#include <algorithm>

#include "gl.hpp"
#include "handlers.hpp"

namespace clsandbox::layer {
namespace {

bool is_gl_property(cl_context_properties name) {
  return name >= CL_GL_CONTEXT_KHR && name <= CL_CGL_SHAREGROUP_KHR;
}

cl_context_properties property(const cl_context_properties* list, cl_context_properties name) {
  for (; list != nullptr && *list != 0; list += 2)
    if (list[0] == name)
      return list[1];
  return 0;
}

bool is_emulated(Call& call, cl_context handle) {
  const Context* context = call.layer.objects.find<Context>(handle);
  return context != nullptr && !context->emulated_properties.empty();
}

/// Always false, which stands for a refused call.
bool refuse(Call& call, cl_int error, std::string message) {
  call.report(MistakeKind::sharing_rule, std::move(message));
  call.answer(error);
  return false;
}

bool check_gl_is_current(Call& call) {
  return has_current_gl_context() ||
         refuse(call, CL_INVALID_OPERATION,
                "No GL context is current on this thread. Emulated sharing needs the shared one "
                "to be current during this call.");
}

std::string gl_name(const GlObject& object) {
  return fmt::format("GL {} {}",
                     object.type == CL_GL_OBJECT_BUFFER         ? "buffer"
                     : object.type == CL_GL_OBJECT_RENDERBUFFER ? "renderbuffer"
                                                                : "texture",
                     object.name);
}

bool create_emulated_buffer(Call& call, const GlObject& buffer) {
  const std::size_t size = gl_buffer_size(buffer);
  if (size == 0)
    return refuse(
        call, CL_INVALID_GL_OBJECT,
        fmt::format("{} has no data yet. Call glBufferData before sharing it.", gl_name(buffer)));
  cl_int error = CL_SUCCESS;
  cl_mem memory = call.layer.driver.clCreateBuffer(
      call.get<cl_context>("context"), call.get<cl_mem_flags>("flags"), size, nullptr, &error);
  call.answer(error, memory);
  return error == CL_SUCCESS;
}

bool device_has(Call& call, const cl_image_format& wanted) {
  const auto list = [&](cl_uint capacity, cl_image_format* found) {
    cl_uint count = 0;
    call.layer.driver.clGetSupportedImageFormats(call.get<cl_context>("context"),
                                                 call.get<cl_mem_flags>("flags"),
                                                 CL_MEM_OBJECT_IMAGE2D, capacity, found, &count);
    return count;
  };
  std::vector<cl_image_format> formats(list(0, nullptr));
  list(formats.size(), formats.data());
  return std::any_of(formats.begin(), formats.end(), [&](const cl_image_format& format) {
    return format.image_channel_order == wanted.image_channel_order &&
           format.image_channel_data_type == wanted.image_channel_data_type;
  });
}

bool create_emulated_image(Call& call, GlObject& texture) {
  if (texture.target != gl_texture_2d)
    return refuse(call, CL_INVALID_VALUE,
                  "Emulated sharing takes GL_TEXTURE_2D textures and buffers only.");
  if (texture.level < 0)
    return refuse(call, CL_INVALID_MIP_LEVEL, "Emulated sharing takes one level, counted from 0.");
  const TextureShape shape = texture_shape(texture);
  if (shape.width == 0)
    return refuse(call, CL_INVALID_GL_OBJECT,
                  fmt::format("{} has no pixels at level {}. Call glTexImage2D before sharing it.",
                              gl_name(texture), texture.level));
  if (!shape.complete)
    return refuse(call, CL_INVALID_GL_OBJECT,
                  fmt::format("{} is not complete: its filter asks for mipmaps that it lacks. Set "
                              "GL_TEXTURE_MIN_FILTER to GL_NEAREST before sharing it.",
                              gl_name(texture)));
  const std::optional<cl_image_format> format = image_format_for(shape.internal_format);
  if (!format)
    return refuse(call, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                  fmt::format("{} has the internal format {:#x}, which has no OpenCL format here. "
                              "GL_RGBA8 is the safe choice.",
                              gl_name(texture), shape.internal_format));
  texture.internal_format = shape.internal_format;
  const cl_image_desc description{CL_MEM_OBJECT_IMAGE2D, shape.width, shape.height};
  cl_int error = CL_SUCCESS;
  cl_mem image = call.layer.driver.clCreateImage(call.get<cl_context>("context"),
                                                 call.get<cl_mem_flags>("flags"), &*format,
                                                 &description, nullptr, &error);
  if (error != CL_SUCCESS && !device_has(call, *format))
    return refuse(call, CL_IMAGE_FORMAT_NOT_SUPPORTED,
                  fmt::format("{} has the internal format {:#x}, and this device lacks the image "
                              "format that goes with it. GL_RGBA8 is the safe choice.",
                              gl_name(texture), shape.internal_format));
  call.answer(error, image);
  return error == CL_SUCCESS;
}

/// The GL object whose storage this one uses: a sub-buffer or an image may be made from a buffer.
GlObject* shared_whole(Objects& objects, const void* handle) {
  for (; Memory* memory = objects.find<Memory>(handle); handle = objects.find(handle)->parent)
    if (memory->gl)
      return &*memory->gl;
  return nullptr;
}

/// One of the objects that an acquire or a release lists.
struct Shared {
  cl_mem handle = nullptr;
  Memory memory;
  GlObject gl;
};

bool check_unchanged(Call& call, const Shared& shared) {
  const TextureShape shape = shared.gl.target != 0 ? texture_shape(shared.gl) : TextureShape{};
  const bool same = shared.gl.target != 0 ? shape.width == shared.memory.extent[0] &&
                                                shape.height == shared.memory.extent[1] &&
                                                shape.internal_format == shared.gl.internal_format
                                          : gl_buffer_size(shared.gl) == shared.memory.bytes;
  return same || refuse(call, CL_INVALID_GL_OBJECT,
                        fmt::format("{} was redefined or deleted while {} shares it. Release the "
                                    "OpenCL object first, and create it anew afterwards.",
                                    gl_name(shared.gl), call.layer.objects.name(shared.handle)));
}

/// Checks the listed objects, and describes the work. Nothing if the call has been refused.
std::optional<std::vector<Shared>> objects_to_hand_over(Call& call, bool acquiring) {
  Objects& objects = call.layer.objects;
  const auto* handles = call.get<const cl_mem*>("objects");
  DeviceWork& work = call.work.emplace(
      DeviceWork{.kind = WorkKind::hand_over, .subject = acquiring ? "acquire" : "release"});
  work.emulated = is_emulated(
      call, query_value<cl_context>(call.layer.driver.clGetCommandQueueInfo,
                                    call.get<cl_command_queue>("queue"), CL_QUEUE_CONTEXT));
  if (work.emulated && (handles == nullptr) != (call.get<cl_uint>("count") == 0)) {
    refuse(call, CL_INVALID_VALUE, "The list of objects and its length disagree.");
    return std::nullopt;
  }
  std::vector<Shared> list;
  for (cl_uint i = 0; handles != nullptr && i < call.get<cl_uint>("count"); ++i) {
    const Memory* memory = objects.find<Memory>(handles[i]);
    std::string fault;
    if (memory == nullptr) {
      fault = "is not a live buffer or image";
    } else if (!memory->gl) {
      fault = shared_whole(objects, handles[i]) != nullptr
                  ? "was created from a shared buffer. Acquire and release that buffer instead"
                  : "was not created from a GL object, so it needs no acquire or release";
    } else {
      list.push_back({handles[i], *memory, *memory->gl});
      if (memory->gl->acquired == acquiring)
        fault = acquiring ? "is acquired already. Give it back with clEnqueueReleaseGLObjects first"
                          : "is not acquired, so it cannot be released to GL";
    }
    if (fault.empty() || (memory == nullptr && !work.emulated && call.layer.calls_extensions))
      continue;
    call.report(MistakeKind::sharing_rule, fmt::format("{} {}.", objects.name(handles[i]), fault));
    if (work.emulated) {
      call.answer(memory == nullptr ? CL_INVALID_MEM_OBJECT
                  : memory->gl      ? CL_INVALID_OPERATION
                                    : CL_INVALID_GL_OBJECT);
      return std::nullopt;
    }
  }
  const auto unchanged = [&](const Shared& shared) { return check_unchanged(call, shared); };
  if (work.emulated &&
      !(check_gl_is_current(call) && std::all_of(list.begin(), list.end(), unchanged)))
    return std::nullopt;
  return list;
}

/// Copies a whole object between the host and the device, after the commands that the call waits
/// for.
bool copy_whole(Call& call, const Shared& shared, bool to_device, std::vector<char>& bytes) {
  const cl_icd_dispatch& driver = call.layer.driver;
  const auto queue = call.get<cl_command_queue>("queue");
  const auto waits = call.get<cl_uint>("num_events");
  const auto* wait_list = call.get<const cl_event*>("wait_list");
  const auto copy_buffer = [&](auto function) {
    return function(queue, shared.handle, CL_TRUE, 0, bytes.size(), bytes.data(), waits, wait_list,
                    nullptr);
  };
  const auto copy_image = [&](auto function) {
    const std::array<std::size_t, 3> origin{};
    return function(queue, shared.handle, CL_TRUE, origin.data(), shared.memory.extent.data(), 0, 0,
                    bytes.data(), waits, wait_list, nullptr);
  };
  cl_int error = CL_SUCCESS;
  call.unlocked([&] {
    if (shared.gl.target != 0)
      error = to_device ? copy_image(driver.clEnqueueWriteImage)
                        : copy_image(driver.clEnqueueReadImage);
    else
      error = to_device ? copy_buffer(driver.clEnqueueWriteBuffer)
                        : copy_buffer(driver.clEnqueueReadBuffer);
  });
  call.answer(error);
  if (call.work)
    call.work->bytes += bytes.size();
  return error == CL_SUCCESS;
}

void finish_hand_over(Call& call, const std::vector<Shared>& list, bool acquired) {
  if (!(call.work && call.work->emulated ? enqueue_marker(call) : enqueue(call)))
    return;
  for (const Shared& shared : list) {
    Memory* memory = call.layer.objects.find<Memory>(shared.handle);
    if (memory != nullptr && memory->gl) {
      memory->gl->acquired = acquired;
      memory->gl->written = false;
    }
  }
}

}  // namespace

void create_context(Call& call) {
  const auto* given = call.get<const cl_context_properties*>("properties");
  Context context;
  std::vector<cl_context_properties> for_driver;
  if (call.layer.settings.emulate_sharing && property(given, CL_GL_CONTEXT_KHR) != 0) {
    for (const cl_context_properties* pair = given; *pair != 0; pair += 2) {
      context.emulated_properties.insert(context.emulated_properties.end(), pair, pair + 2);
      if (!is_gl_property(*pair))
        for_driver.insert(for_driver.end(), pair, pair + 2);
    }
    context.emulated_properties.push_back(0);
    for_driver.push_back(0);
    call.set("properties", for_driver.size() > 1 ? for_driver.data() : nullptr);
    call.show("properties", "{GL context, emulated}");
    call.layer.recorder.add_emulated_sharing();
  }
  if (call.forward())
    call.made(call.result<cl_context>(), ObjectKind::context).details = std::move(context);
}

void query_gl_context(Call& call) {
  if (!call.layer.settings.emulate_sharing)
    return query(call);
  const auto* properties = call.get<const cl_context_properties*>("properties");
  if (property(properties, CL_GL_CONTEXT_KHR) == 0)
    return call.answer(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
  const auto platform = from_word<cl_platform_id>(property(properties, CL_CONTEXT_PLATFORM));
  cl_uint count = 0;
  call.layer.driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
  if (call.get<cl_uint>("param") == CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR)
    count = std::min(count, 1U);
  std::vector<cl_device_id> devices(count);
  call.layer.driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr);
  call.answer_query(devices.data(), count * sizeof(cl_device_id));
}

void create_from_gl(Call& call) {
  const bool is_buffer = call.has("gl_buffer");
  const auto context = call.get<cl_context>("context");
  const bool is_renderbuffer = call.has("renderbuffer");
  GlObject object{
      .type = static_cast<cl_gl_object_type>(is_buffer         ? CL_GL_OBJECT_BUFFER
                                             : is_renderbuffer ? CL_GL_OBJECT_RENDERBUFFER
                                                               : CL_GL_OBJECT_TEXTURE2D),
      .name = call.get<cl_GLuint>(is_buffer         ? "gl_buffer"
                                  : is_renderbuffer ? "renderbuffer"
                                                    : "texture"),
      .target = call.get<cl_GLenum>("target"),
      .level = call.get<cl_GLint>("level"),
      .emulated = is_emulated(call, context)};
  const auto flags = call.get<cl_mem_flags>("flags");
  bool made = false;
  if (!object.emulated && call.layer.settings.emulate_sharing)
    refuse(call, CL_INVALID_CONTEXT,
           fmt::format("{} was not created for sharing. Its properties must name the GL context "
                       "(CL_GL_CONTEXT_KHR) and its display.",
                       call.layer.objects.name(context)));
  else if (!object.emulated)
    made = call.forward();
  else if (flags != 0 && flags != CL_MEM_READ_ONLY && flags != CL_MEM_WRITE_ONLY &&
           flags != CL_MEM_READ_WRITE)
    refuse(call, CL_INVALID_VALUE,
           "The flags of a shared object may hold only one of CL_MEM_READ_ONLY, "
           "CL_MEM_WRITE_ONLY and CL_MEM_READ_WRITE.");
  else if (check_gl_is_current(call))
    made = is_buffer ? create_emulated_buffer(call, object) : create_emulated_image(call, object);
  if (made)
    track_memory(call).gl = object;
}

void query_gl_object(Call& call) {
  const Memory* memory = call.layer.objects.find<Memory>(call.get<cl_mem>("memory"));
  if (memory != nullptr && !memory->gl && call.layer.settings.emulate_sharing)
    return call.answer(CL_INVALID_GL_OBJECT);
  if (memory == nullptr || !memory->gl || !memory->gl->emulated)
    return pass_on(call);
  const GlObject& object = *memory->gl;
  if (call.has("param") && object.type == CL_GL_OBJECT_BUFFER)
    return call.answer(CL_INVALID_GL_OBJECT);
  if (auto* type = call.get<cl_gl_object_type*>("type_ret"))
    *type = object.type;
  if (auto* name = call.get<cl_GLuint*>("name_ret"))
    *name = object.name;
  const auto param = call.get<cl_uint>("param");
  if (param == CL_GL_TEXTURE_TARGET)
    call.answer_query(&object.target, sizeof object.target);
  else if (param == CL_GL_MIPMAP_LEVEL)
    call.answer_query(&object.level, sizeof object.level);
  else
    call.answer(call.has("param") ? CL_INVALID_VALUE : CL_SUCCESS);
}

void acquire_gl_objects(Call& call) {
  const auto list = objects_to_hand_over(call, true);
  if (!list)
    return;
  // An earlier release must reach GL before this command copies from there.
  if (call.layer.settings.late_results)
    deliver_earlier_results(call);
  for (const Shared& shared : *list) {
    if (!shared.gl.emulated)
      continue;
    std::vector<char> bytes(shared.memory.bytes);
    call.unlocked([&] { read_gl_object(shared.gl, bytes); });
    if (!copy_whole(call, shared, true, bytes))
      return;
  }
  finish_hand_over(call, *list, true);
}

void release_gl_objects(Call& call) {
  const auto list = objects_to_hand_over(call, false);
  if (!list)
    return;
  for (const Shared& shared : *list) {
    if (!shared.gl.emulated || !shared.gl.written)
      continue;
    std::vector<char> bytes(shared.memory.bytes);
    if (!copy_whole(call, shared, false, bytes))
      return;
    const auto deliver = [object = shared.gl, bytes = std::move(bytes)] {
      if (has_current_gl_context())
        write_gl_object(object, bytes);
    };
    if (call.layer.settings.late_results)
      call.layer.awaited.add(call.number(), {std::nullopt, deliver});
    else
      call.unlocked(std::cref(deliver));
  }
  finish_hand_over(call, *list, false);
}

bool check_acquired(Call& call, cl_mem handle, bool writes, std::string_view as) {
  GlObject* const whole = shared_whole(call.layer.objects, handle);
  if (whole == nullptr)
    return true;
  GlObject& object = *whole;
  if (object.acquired) {
    object.written |= writes;
    return true;
  }
  call.report(
      MistakeKind::not_acquired,
      fmt::format("This uses {}{} without acquiring it. It lies in {}, which belongs to GL until "
                  "clEnqueueAcquireGLObjects hands it over; some drivers then show stale "
                  "data and report nothing. The order is glFinish, acquire, run, release, "
                  "clFinish.",
                  call.layer.objects.name(handle), as.empty() ? "" : fmt::format(" ({})", as),
                  gl_name(object)));
  if (object.emulated)
    call.answer(CL_INVALID_OPERATION);
  return !object.emulated;
}

}  // namespace clsandbox::layer
