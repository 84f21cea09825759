#include <algorithm>
#include "clsandbox/lesson.hpp"
#include "host.hpp"
#include "ladder_steps.hpp"
#include "stage/life_player.hpp"

using namespace clsandbox;

namespace {

enum class Storage { byte_per_cell, bit_per_cell };

/// Every Life step is this loop. They differ in the kernel, and in how a cell is stored.
void play(Stage& s, const std::string& kernel_name, Storage storage, LifeSetup setup) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  LiveProgram program(s, context);
  const bool bits = storage == Storage::bit_per_cell;
  setup.most_cells = s.device_info().max_allocation * (bits ? 8 : 1);

  PingPong board;
  cl::Event launch, transfer;
  LifeEngine engine;
  engine.upload = [&](const BitBoard& cells) {
    board = {};  // Makes room for the new one.
    if (bits)
      board = upload_board(queue, cells.words().data(), cells.words().size_bytes(), cells.width(),
                           cells.height(), cells.words_per_row());
    else
      board = upload_board(queue, cells.bytes().data(), cells.size().cells(), cells.width(),
                           cells.height(), cells.width());
  };
  engine.advance = [&](int generations, LifeRule rule) {
    cl::Kernel kernel = program.kernel(kernel_name);
    if (!setup.conway_only)
      set_rule(kernel, rule.birth, rule.survival);
    launch = run_generations(queue, kernel, board, generations);
  };
  engine.download = [&] {
    BitBoard cells({board.width, board.height});
    std::vector<std::uint8_t> bytes(bits ? 0 : board.bytes);
    transfer = bits ? download_board(queue, board, cells.words().data())
                    : download_board(queue, board, bytes.data());
    return bits ? cells : BitBoard(cells.size(), bytes);
  };

  LifePlayer life(s, setup, engine);
  while (s.next()) {
    life.play(program.changed());
    life.show();
    if (transfer() != nullptr) {
      s.time("one generation", launch);
      s.time("download", transfer);
    }
    s.report("bytes_on_device", 2 * board.bytes);
  }
  life.finish();
}

BoardSize default_size(const Stage& s) {
  return s.device_info().type == DeviceType::gpu ? BoardSize{640, 360} : BoardSize{160, 100};
}

void ping_pong(Stage& s) {
  play(s, "generation", Storage::byte_per_cell, {.size = default_size(s)});
}

void torus(Stage& s) {
  play(s, "generation", Storage::byte_per_cell,
       {.size = {64, 40}, .board = "torus", .pattern = "glider"});
}

void life_bits(Stage& s) {
  const bool gpu = s.device_info().type == DeviceType::gpu;
  play(s, "generation", Storage::bit_per_cell,
       {.size = gpu ? BoardSize{1920, 1080} : BoardSize{1024, 1024}, .board = "large"});
}

/// Each exercise has a board of its own, since a wrong kernel ruins it.
Binding exercise(const std::string& step, const std::string& pattern) {
  return {step, [=](Stage& s) {
            play(s, "life", Storage::byte_per_cell,
                 {.size = {45, 27},
                  .board = step,
                  .pattern = pattern,
                  .speed = 20,
                  .most_per_frame = 1,
                  .conway_only = true,
                  .marks_mistakes = true});
          }};
}

Image draw_brain(const std::vector<std::uint8_t>& cells, BoardSize size) {
  // Ready, firing, resting, and any value that a cell should never have.
  constexpr std::uint8_t colours[4][4] = {
      {10, 14, 26, 255}, {255, 244, 214, 255}, {48, 110, 230, 255}, {255, 96, 32, 255}};
  auto picture = std::make_shared<Picture>(Picture{size.width, size.height});
  for (const std::uint8_t cell : cells)
    picture->rgba.insert(picture->rgba.end(), colours[std::min<int>(cell, 3)],
                         colours[std::min<int>(cell, 3)] + 4);
  return {.title = "brain", .picture = picture};
}

void brians_brain(Stage& s) {
  const cl::Context context(s.device());
  const cl::CommandQueue queue(context, s.device(), CL_QUEUE_PROFILING_ENABLE);
  LiveProgram program(s, context);
  Toggle run(s, "run", true, ' ');
  Button restart(s, "restart", 'r');
  const BoardSize size = default_size(s);
  PingPong board;
  std::uint64_t soups = 0;
  while (s.next()) {
    if (program.changed() || restart)
      board = upload_board(queue, random_soup(size, ++soups).bytes().data(), size.cells(),
                           size.width, size.height, size.width);
    if (run) {
      cl::Kernel kernel = program.kernel("brians_brain");
      s.time("one generation", run_generations(queue, kernel, board, 1));
      s.tick(1.0 / 30);
    }
    std::vector<std::uint8_t> cells(size.cells());
    download_board(queue, board, cells.data());
    s.show(draw_brain(cells, size));
    s.report("firing", std::count(cells.begin(), cells.end(), 1));
  }
}

}  // namespace

int main(int argc, char** argv) {
  return run_lesson(argc, argv, "11_life",
                    {{"ping_pong", ping_pong},
                     {"torus", torus},
                     exercise("life", "glider"),
                     exercise("life_seam", "glider"),
                     {"life_rules", ping_pong},
                     {"life_bits", life_bits},
                     {"brians_brain", brians_brain},
                     {"life_ladder", life_ladder},
                     {"life_fastest", life_fastest}},
                    ExtraFlags::life);
}
