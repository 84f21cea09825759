#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>

#include "clsandbox/lesson.hpp"
#include "host.hpp"
#include "stage/live_picture.hpp"
#include "warps.hpp"

using namespace clsandbox;
using namespace work_items;

namespace {

constexpr Shape usual_group{16, 16};
constexpr std::uint64_t lively_pixels = 1 << 21;

/// What every step but the first sets up.
struct Bench {
  explicit Bench(Stage& s)
      : context(s.device()),
        queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE),
        program(s, context) {}

  cl::Context context;
  cl::CommandQueue queue;
  LiveProgram program;
};

Shape shape(int width, int height) {
  return {static_cast<std::size_t>(width), static_cast<std::size_t>(height)};
}

/// Magenta, so that pixels which a kernel leaves out stand out.
cl::Buffer blank(const cl::CommandQueue& queue, Shape size) {
  return upload(queue, std::vector<cl_uchar4>(size.items(), {{255, 0, 255, 255}}));
}

std::shared_ptr<Picture> fetch(const cl::CommandQueue& queue, const cl::Buffer& pixels,
                               Shape size) {
  return std::make_shared<Picture>(Picture{static_cast<int>(size.width),
                                           static_cast<int>(size.height),
                                           download<std::uint8_t>(queue, pixels)});
}

/// Runs kernel(in, out, width, height, more...) over `grid`, and shows `in` beside `out`.
template <typename... More>
void before_and_after(Stage& s, Bench& bench, const std::string& name, LivePicture& source,
                      const std::shared_ptr<const Picture>& in, Shape grid, Shape out_size,
                      const More&... more) {
  cl::Kernel kernel = bench.program.kernel(name);
  const cl::Buffer pixels = upload(bench.queue, in->rgba);
  const cl::Buffer out = blank(bench.queue, out_size);
  set_arguments(kernel, pixels, out, cl_int(grid.width), cl_int(grid.height), more...);
  const cl::Event event = launch(bench.queue, kernel, grid, usual_group);
  const auto result = fetch(bench.queue, out, out_size);
  source.save(*result);
  s.show(Image{"in", in});
  s.beside(Image{"out", result});
  s.time(name, event);
  s.report("width", result->width);
  s.report("height", result->height);
}

void bindings(Stage& s) {
  const auto c = [&](const char* from, const char* until = "") {
    Listing listing = quote(s, "../02_buffer_sum/host.hpp", from, until);
    listing.title = "C, from lesson 02";
    return listing;
  };
  const auto cpp = [&](const char* from, const char* until = "") {
    Listing listing = quote(s, "host.hpp", from, until);
    listing.title = "C++";
    return listing;
  };
  const std::vector<std::pair<Listing, Listing>> pairs = {
      {c("clCreateContext(", "\"clCreateCommandQueue\""), cpp("cl::Context", "cl::CommandQueue")},
      {c("clCreateProgramWithSource(", "\"clCreateKernel\""), cpp("cl::Program", "cl::Kernel")},
      {c("clCreateBuffer(", "CL_MEM_READ_WRITE"), cpp("cl::Buffer a_buffer", "cl::Buffer out")},
      {c("clSetKernelArg(", "&cl.out"), cpp("// setArg takes", "setArg(3")},
      {c("clEnqueueNDRangeKernel("), cpp("enqueueNDRangeKernel(")},
      {c("clEnqueueReadBuffer("), cpp("enqueueReadBuffer(")},
      {c("clReleaseKernel(", "clReleaseContext("), cpp("// Destructors", "return result")}};
  const LiveProgram program(s);
  const Choice stage(
      s, "stage",
      {"context and queue", "build", "buffers", "arguments", "launch", "read", "release"}, 0, ' ');
  std::vector<float> out;
  while (s.next()) {
    if (out.empty() || program.changed())
      out = sum(s.device(), program.source().text, program.options(),
                {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, {9, 8, 7, 6, 5, 4, 3, 2, 1, 0});
    s.show(pairs.at(stage.index()).first);
    s.beside(pairs.at(stage.index()).second);
    s.show(Cells{"out = 1..10 + 9..0", numbers(out)});
    s.report("first", out.front());
  }
}

void grid(Stage& s) {
  Bench bench(s);
  const Slider width(s, "width", 1, 16, 10);
  const Slider height(s, "height", 1, 8, 6);
  const Slider group_width(s, "group width", 1, 8, 4);
  const Slider group_height(s, "group height", 1, 4, 4);
  while (s.next()) {
    cl::Kernel kernel = bench.program.kernel("grid");
    const Shape size = shape(width, height);
    const Shape group = allowed_group(kernel, s.device(), shape(group_width, group_height));
    const cl::Buffer out = upload(bench.queue, std::vector<cl_int>(size.items(), -1));
    set_arguments(kernel, out, cl_int{width}, cl_int{height});
    launch(bench.queue, kernel, size, group);
    const auto values = download<cl_int>(bench.queue, out);

    const Shape range{round_up(size.width, group.width), round_up(size.height, group.height)};
    Cells cells{.title = "what each work-item wrote; groups are tinted, and spare items are dots",
                .columns = range.width};
    for (std::size_t y = 0; y < range.height; ++y)
      for (std::size_t x = 0; x < range.width; ++x) {
        const bool spare = x >= size.width || y >= size.height;
        const int value = spare ? 0 : values[y * size.width + x];
        cells.values.push_back(value);
        cells.labels.push_back(spare ? "·" : std::to_string(value));
        cells.tones.push_back((x / group.width + y / group.height) % 2 ? Tone::accent
                                                                       : Tone::plain);
      }
    s.show(cells);
    s.report("work_items", range.items());
    s.report("spare_items", range.items() - size.items());
  }
}

void quarter_turn(Stage& s) {
  Bench bench(s);
  LivePicture source(s, lively_pixels);
  while (s.next()) {
    const auto in = source.current();
    before_and_after(s, bench, "quarter_turn", source, in, shape(in->width, in->height),
                     shape(in->height, in->width));
  }
}

void corner_bug(Stage& s) {
  Bench bench(s);
  LivePicture source(s, lively_pixels);
  const Slider width(s, "width", 1, 400, 226, Scale::linear);
  const Slider height(s, "height", 1, 400, 260, Scale::linear);
  while (s.next()) {
    const auto in = source.current();
    // The faulty kernel's spare items read up to a group further right, which must stay in `in`.
    const Shape size = shape(std::min<int>(width, in->width), std::min<int>(height, in->height));
    auto padded = std::make_shared<Picture>(*in);
    padded->rgba.resize(in->rgba.size() + 4 * usual_group.width);
    before_and_after(s, bench, "corner", source, padded, size, size, cl_int{in->width});
  }
}

void vectors(Stage& s) {
  constexpr Shape size{400, 400};
  Bench bench(s);
  while (s.next()) {
    cl::Kernel kernel = bench.program.kernel("sunset");
    const cl::Buffer out = blank(bench.queue, size);
    set_arguments(kernel, out, cl_int{size.width}, cl_int{size.height});
    const cl::Event event = launch(bench.queue, kernel, size, usual_group);
    s.show(Image{"out", fetch(bench.queue, out, size)});
    s.time("sunset", event);
    s.report("pixels", size.items());
  }
}

void tint(Stage& s) {
  Bench bench(s);
  LivePicture source(s, lively_pixels);
  const RealSlider red(s, "red", 0, 3, 1.5f);
  const RealSlider green(s, "green", 0, 3, 1.1f);
  const RealSlider blue(s, "blue", 0, 3, 0.6f);
  while (s.next()) {
    const auto in = source.current();
    const Shape size = shape(in->width, in->height);
    before_and_after(s, bench, "tint", source, in, size, size, cl_float4{{red, green, blue, 0}});
  }
}

void half_size(Stage& s) {
  Bench bench(s);
  LivePicture source(s, lively_pixels);
  while (s.next()) {
    const auto in = source.current();
    const Shape size = shape(in->width / 2, in->height / 2);
    if (size.items() == 0)
      s.show(Note{"This picture has no 2 by 2 block. Drop a larger one on the window.", Tone::bad});
    else
      before_and_after(s, bench, "half_size", source, in, size, size, cl_int{in->width});
  }
}

/// The part of the fractal that the learner has zoomed to.
class Zoom {
 public:
  Zoom(Stage& s, const std::string& title) : title_(title), canvas_(s, title) {}

  /// Pixels are square, and few enough for a CPU to keep up with the mouse.
  Window window() {
    const Viewport view = canvas_.viewport(whole_width, whole_height);
    const double side =
        std::sqrt(view.region.width * view.region.height / (whole_width * whole_height));
    const Shape pixels = shape(std::ceil(view.region.width / side - 1e-6),
                               std::ceil(view.region.height / side - 1e-6));
    covers_ = {view.region.x, view.region.y, pixels.width * side, pixels.height * side};
    const double scale = 3.3 / whole_width;
    return {pixels,
            {{static_cast<float>(covers_.x * scale - 2.3),
              static_cast<float>(covers_.y * scale - 1.1)}},
            static_cast<float>(side * scale)};
  }

  /// A picture of the last window(). `probe` describes the pixel under the mouse.
  Image image(const std::shared_ptr<const Picture>& picture,
              const std::function<std::string(std::size_t, std::size_t)>& probe) const {
    const auto at = [covers = covers_, picture, probe](double x, double y) {
      const double column = (x - covers.x) / covers.width, row = (y - covers.y) / covers.height;
      if (column < 0 || column >= 1 || row < 0 || row >= 1)
        return std::string();
      return probe(column * picture->width, row * picture->height);
    };
    return {title_, picture, nullptr, whole_width, whole_height, covers_, at};
  }

 private:
  static constexpr double whole_width = 480, whole_height = 320;
  std::string title_;
  Canvas canvas_;
  Region covers_;
};

void fractal(Stage& s) {
  Bench bench(s);
  Zoom zoom(s, "the Mandelbrot set");
  const Slider limit(s, "limit", 1, 1024, 100);
  const Slider group_width(s, "group width", 1, 64, 16, Scale::powers_of_two);
  const Slider group_height(s, "group height", 1, 64, 16, Scale::powers_of_two);
  while (s.next()) {
    const cl::Kernel kernel = bench.program.kernel("fractal");
    const Shape group = allowed_group(kernel, s.device(), shape(group_width, group_height));
    const Window window = zoom.window();
    const Fractal drawn = draw_fractal(bench.queue, kernel, window, limit, group);
    s.show(zoom.image(
        fetch(bench.queue, drawn.colours, window.pixels), [group](std::size_t x, std::size_t y) {
          return fmt::format("global id ({}, {})\ngroup id ({}, {})\nlocal id ({}, {})", x, y,
                             x / group.width, y / group.height, x % group.width, y % group.height);
        }));
    s.time("fractal", drawn.drawn);
    s.report("pixels", window.pixels.items());
    s.report("group", fmt::format("{} by {}", group.width, group.height));
  }
}

void private_memory(Stage& s) {
  Bench bench(s);
  Zoom zoom(s, "the length of each point's cycle");
  const Slider limit(s, "limit", 1, 1024, 150);
  while (s.next()) {
    const Window window = zoom.window();
    const Fractal drawn =
        draw_fractal(bench.queue, bench.program.kernel("cycles"), window, limit, usual_group);
    const auto cycles = download<cl_int>(bench.queue, drawn.work);
    s.show(zoom.image(fetch(bench.queue, drawn.colours, window.pixels),
                      [cycles, width = window.pixels.width](std::size_t x, std::size_t y) {
                        const int cycle = cycles[y * width + x];
                        return cycle > 0 ? fmt::format("a cycle of {}", cycle) : "no cycle found";
                      }));
    s.time("cycles", drawn.drawn);
    s.report("copies_of_path", window.pixels.items());
  }
}

/// Busy turns in dark blue, idle turns in orange, and a white frame round the chosen warp.
std::shared_ptr<Picture> paint_waste(const std::vector<Warp>& warps, const Warp& chosen, Shape grid,
                                     Shape shape, int limit) {
  auto picture =
      std::make_shared<Picture>(Picture{static_cast<int>(grid.width), static_cast<int>(grid.height),
                                        std::vector<std::uint8_t>(4 * grid.items(), 255)});
  const auto near_chosen = [&](std::size_t x, std::size_t y, std::size_t margin) {
    return x + margin >= chosen.x && x < chosen.x + shape.width + margin &&
           y + margin >= chosen.y && y < chosen.y + shape.height + margin;
  };
  for (const Warp& warp : warps)
    for (std::size_t item = 0; item < shape.items(); ++item) {
      const std::size_t x = warp.x + item % shape.width, y = warp.y + item / shape.width;
      if (x >= grid.width || y >= grid.height || (near_chosen(x, y, 4) && !near_chosen(x, y, 2)))
        continue;
      const double busy = std::clamp(1.0 * warp.turns[item] / limit, 0.0, 1.0);
      const double idle = std::clamp((warp.slowest - warp.turns[item]) / limit, 0.0, 1.0 - busy);
      std::uint8_t* pixel = &picture->rgba[4 * (y * grid.width + x)];
      pixel[0] = 15 + 15 * busy + 230 * idle;
      pixel[1] = 15 + 55 * busy + 135 * idle;
      pixel[2] = 20 + 120 * busy + 20 * idle;
    }
  return picture;
}

void divergence(Stage& s) {
  Bench bench(s);
  Zoom zoom(s, "model: blue is work, orange is waiting");
  const Slider limit(s, "limit", 1, 1024, 100);
  const Choice warp_shape(s, "warps", {"32 by 1", "8 by 4"});
  const Slider rank(s, "warp", 1, 4000, 300, Scale::logarithmic);
  while (s.next()) {
    const Window window = zoom.window();
    const Shape team = warp_shape.index() == 0 ? Shape{32, 1} : Shape{8, 4};
    const Fractal drawn =
        draw_fractal(bench.queue, bench.program.kernel("fractal"), window, limit, usual_group);
    const auto turns = download<cl_int>(bench.queue, drawn.work);
    const std::vector<Warp> warps = warps_by_waste(turns, window.pixels, team);
    const Warp& chosen = warps[std::min<std::size_t>(rank, warps.size()) - 1];

    s.show(zoom.image(paint_waste(warps, chosen, window.pixels, team, limit),
                      [turns, width = window.pixels.width](std::size_t x, std::size_t y) {
                        return fmt::format("{} turns", turns[y * width + x]);
                      }));
    s.show(Plot{"the warp in the white frame",
                {{"turns needed", numbers(chosen.turns), {}, Plot::Style::bars},
                 {"turns taken",
                  std::vector<double>(team.items(), chosen.slowest),
                  {},
                  Plot::Style::dashed}},
                "work-item",
                "turns"},
           {.height = 0.6});
    if (s.device_info().type == DeviceType::cpu)
      s.show(
          Note{"A CPU has no warps, so its times hide this. The picture models a GPU; the Replay "
               "tab shows what each item did.",
               Tone::muted});
    s.report("idle_percent", 100 * idle_share(warps));
  }
}

/// By the host's clock, since not every driver times its kernels.
double milliseconds(const cl::CommandQueue& queue, const cl::Kernel& kernel, Shape grid,
                    Shape group) {
  const auto start = std::chrono::steady_clock::now();
  launch(queue, kernel, grid, group).wait();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

void group_sweep(Stage& s) {
  Bench bench(s);
  const bool cpu = s.device_info().type == DeviceType::cpu;
  const Window window{
      cpu ? Shape{288, 192} : Shape{3072, 2048}, {{-2.3f, -1.1f}}, 3.3f / (cpu ? 288 : 3072)};
  const Slider limit(s, "limit", 1, 1024, 32);
  const Button again(s, "measure again");
  while (s.next()) {
    const cl::Kernel kernel = bench.program.kernel("fractal");
    // This sets the arguments, and keeps the buffers alive.
    const Fractal drawn = draw_fractal(bench.queue, kernel, window, limit, usual_group);
    bench.queue.finish();

    std::vector<Shape> groups;
    Plot::Series times{"time"};
    for (Shape group; group.items() <= allowed_group(kernel, s.device(), usual_group).items();
         (group.width > group.height ? group.height : group.width) *= 2) {
      groups.push_back(group);
      times.x.push_back(group.items());
    }
    // The sizes take turns, so that a busy moment does not spoil all the runs of one.
    times.y.assign(groups.size(), std::numeric_limits<double>::infinity());
    for (int run = 0; run < 5 && (run == 0 || s.working("Timing each size of group")); ++run)
      for (std::size_t k = 0; k < groups.size(); ++k)
        times.y[k] =
            std::min(times.y[k], milliseconds(bench.queue, kernel, window.pixels, groups[k]));
    s.show(Plot{.title = fmt::format("{} by {} pixels, the best of five runs", window.pixels.width,
                                     window.pixels.height),
                .series = {times},
                .x_label = "work-items in a group",
                .y_label = "ms",
                .log_x = true});
    if (cpu)
      s.show(
          Note{"This is a CPU. It has no warps to fill, so expect a nearly flat line, with bumps "
               "where other programs took a core.",
               Tone::muted});
    const auto best = std::min_element(times.y.begin(), times.y.end());
    s.report("fastest_group", static_cast<int>(times.x[best - times.y.begin()]));
    s.report("sizes_timed", times.y.size());
  }
}

}  // namespace

int main(int argc, char** argv) {
  return run_lesson(argc, argv, "03_work_items",
                    {{"bindings", bindings},
                     {"grid", grid},
                     {"quarter_turn", quarter_turn},
                     {"corner_bug", corner_bug},
                     {"vectors", vectors},
                     {"tint", tint},
                     {"fractal", fractal},
                     {"private_memory", private_memory},
                     {"divergence", divergence},
                     {"group_sweep", group_sweep},
                     {"half_size", half_size}},
                    ExtraFlags::picture);
}
