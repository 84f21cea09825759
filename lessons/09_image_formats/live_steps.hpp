#pragma once

// A function for each step. It sets up, and then runs host.hpp's code after each save or move of a
// control.

#include <algorithm>
#include <clsandbox/lesson.hpp>
#include <utility>

#include "drawing.hpp"
#include "host.hpp"
#include "layouts.hpp"

namespace lesson {

using namespace clsandbox;
using namespace image_formats;

constexpr std::uint64_t lively_pixels = 4'000'000;

inline Size size_of(const Picture& picture) {
  return {static_cast<std::size_t>(picture.width), static_cast<std::size_t>(picture.height)};
}

/// What most steps here begin with, and the pass that ends with a picture.
struct Workbench {
  Stage& s;
  cl::Context context{s.device()};
  cl::CommandQueue queue{context, s.device(), CL_QUEUE_PROFILING_ENABLE};
  LiveProgram program{s, context};
  LivePicture source{s, lively_pixels};

  /// Runs a kernel whose last parameter is the image that it writes.
  template <typename... Inputs>
  std::shared_ptr<const Picture> draw(const std::string& name, Size size, const Inputs&... inputs) {
    const cl::Image2D out = blank_image(context, size);
    const cl::Event run = for_each_pixel(queue, program.kernel(name), size, inputs..., out);
    auto result = picture_of(size, download(queue, out));
    s.time(name, run);
    s.report("width", size.width);
    s.report("height", size.height);
    source.save(*result);
    return result;
  }
};

inline void load_picture_step(Stage& s) {
  Workbench bench{s};
  const Slider across(s, "across %", 0, 100, 13), down(s, "down %", 0, 100, 50);
  while (s.next()) {
    const auto picture = bench.source.current();
    const Size size = size_of(*picture);
    const auto result = bench.draw("copy_pixels", size, upload(bench.context, size, picture->rgba));

    show_pixels(s, picture, result, across, down);
  }
}

inline void raw_bytes(Stage& s) {
  LivePicture source(s);
  const Choice file(s, "file", {"the picture", "with a palette"});
  const Slider down(s, "down %", 0, 100, 15);
  const fs::path with_palette = media_file("spheres_palette.png");
  const auto palette_picture = std::make_shared<const Picture>(load_picture(with_palette));
  std::shared_ptr<const Picture> decoded;
  Surface memory;
  while (s.next()) {
    const auto picture = file.index() == 0 ? source.current() : palette_picture;
    const fs::path path = file.index() == 0 ? source.file() : with_palette;
    if (std::exchange(decoded, picture) != picture)
      memory = load_surface(path);
    show_memory(s, path, picture, memory, down);
    s.report("bytes_per_pixel", memory.bytes_per_pixel);
    s.report("pitch", memory.pitch);
  }
}

inline void format_table(Stage& s) {
  const cl::Context context(s.device());
  while (s.next()) {
    const std::vector<cl::ImageFormat> formats = readable_formats(context);
    s.show(format_grid(formats));
    s.report("formats", formats.size());
  }
}

inline void run_experiment(Workbench& bench, const Experiment& e) {
  Stage& s = bench.s;
  const auto picture = bench.source.current();
  const Size size = size_of(*picture);
  const std::size_t true_pitch =
      e.channels == 3 ? rgb_pitch(size.width) : 4 * size.width + e.padding;
  const std::size_t pitch = std::max<std::int64_t>(
      1, static_cast<std::int64_t>(size.width * e.pixel_bytes()) + e.told_padding);
  Bytes bytes = lay_out(size, picture->rgba, e.channels, true_pitch);

  // A wrong description makes the driver read past the end. Here it finds zeros there.
  const std::size_t held = bytes.size(), taken = pitch * size.height;
  bytes.resize(std::max(held, taken) + size.width * e.pixel_bytes());

  show_description(s, e, true_pitch, pitch);
  Note note = diagnosis(e);
  try {
    const cl::Image2D image =
        upload(bench.context, size, bytes, e.order.value, e.type.value, pitch);
    const cl::Kernel kernel = bench.program.kernel(e.read_as_uints ? "as_uints" : "as_floats");
    const Image view =
        seen_view(size, look_at(bench.queue, kernel, image), e.read_as_uints ? 255 : 1);
    s.show(view);
    bench.source.save(*view.picture);
    if (taken > held)
      note.text += fmt::format(" It also reads {} bytes past the end, which can crash a program.",
                               taken - held);
    s.report("accepted", true);
  } catch (const cl::Error& error) {
    s.show(Note{explain(error), Tone::bad});
    s.report("accepted", false);
  }
  s.show(note);
  s.report("right", note.tone == Tone::good);
}

inline void channel_order(Stage& s) {
  Workbench bench{s};
  const Choice memory(s, "memory", {"24-bit", "32-bit"});
  const Choice order(s, "order", names_of(orders));
  while (s.next())
    run_experiment(bench, {.channels = 3 + memory.index(), .order = orders.at(order.index())});
}

inline void row_pitch(Stage& s) {
  Workbench bench{s};
  const Slider padding(s, "padding", -4, 12, 0);
  while (s.next())
    run_experiment(bench, {.padding = 4, .told_padding = padding});
}

inline void channel_type(Stage& s) {
  Workbench bench{s};
  const Choice type(s, "type", names_of(types));
  const Choice read(s, "read with", {"read_imagef", "read_imageui"});
  const Choice order(s, "order", names_of(orders));
  const Slider padding(s, "padding", -4, 12, 0);
  while (s.next())
    run_experiment(bench, {.order = orders.at(order.index()),
                           .type = types.at(type.index()),
                           .told_padding = padding,
                           .read_as_uints = read.index() == 1});
}

inline void expand_rgb(Stage& s) {
  Workbench bench{s};
  while (s.next()) {
    const auto picture = bench.source.current();
    const Size size = size_of(*picture);
    const cl_int pitch = rgb_pitch(size.width);
    const cl::Buffer bytes = buffer_of(bench.context, lay_out(size, picture->rgba, 3, pitch));
    s.show(Image{"What the bytes mean", picture});
    s.show(Image{"out", bench.draw("expand_rgb", size, bytes, pitch)}, {.height = 2});
    s.report("pitch", pitch);
  }
}

inline void grayscale(Stage& s) {
  Workbench bench{s};
  while (s.next()) {
    const auto picture = bench.source.current();
    const cl::Image2D in = upload(bench.context, size_of(*picture), picture->rgba);
    s.show(Image{"in", picture});
    s.show(Image{"out", bench.draw("grayscale", size_of(*picture), in)}, {.height = 2});
  }
}

inline void byte_order(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device());
  LiveProgram program(s, context);
  while (s.next()) {
    const cl::Buffer pixel = buffer_of(context, std::vector<cl_uint>(1));
    cl::Kernel kernel = program.kernel("paint");
    kernel.setArg(0, pixel);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(1));
    cl_uint word = 0;
    Bytes b(4);
    queue.enqueueReadBuffer(pixel, CL_TRUE, 0, 4, &word);
    queue.enqueueReadBuffer(pixel, CL_TRUE, 0, 4, b.data());

    const bool little = s.device().getInfo<CL_DEVICE_ENDIAN_LITTLE>() != 0;
    show_word(s, word, b, little);
    s.report("alpha", b[3]);
  }
}

inline void argb_bug(Stage& s) {
  Workbench bench{s};
  while (s.next()) {
    const auto picture = bench.source.current();
    std::vector<cl_uint> words(picture->rgba.size() / 4);
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::uint8_t* p = &picture->rgba[4 * i];
      words[i] = cl_uint{p[3]} << 24U | p[0] << 16U | p[1] << 8U | p[2];
    }
    const cl::Buffer in = buffer_of(bench.context, std::move(words));
    s.show(Image{"What the words mean", picture});
    s.show(Image{"out", bench.draw("unpack_argb", size_of(*picture), in)}, {.height = 2});
  }
}

inline void apply_palette(Stage& s) {
  Workbench bench{s};
  const fs::path file = media_file("spheres_palette.png");
  const auto meant = std::make_shared<const Picture>(load_picture(file));
  Surface memory = load_surface(file);
  memory.palette.resize(256);
  Bytes bottom_up;
  for (auto row_end = memory.bytes.end(); row_end != memory.bytes.begin(); row_end -= memory.pitch)
    bottom_up.insert(bottom_up.end(), row_end - memory.pitch, row_end);
  const cl::Buffer indices = buffer_of(bench.context, bottom_up);
  const cl::Buffer palette = buffer_of(bench.context, memory.palette);
  while (s.next()) {
    s.show(Image{"What the bytes mean", meant});
    s.show(Image{"out", bench.draw("apply_palette", size_of(*meant), indices, cl_int{memory.pitch},
                                   palette)},
           {.height = 2});
    s.report("pitch", memory.pitch);
  }
}

}  // namespace lesson
