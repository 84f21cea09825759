#pragma once

// A function for each step. It sets up, and then runs host.hpp's code after each save or move of a
// control.

#include <algorithm>
#include <clsandbox/lesson.hpp>

#include "../shared/ladder/chart.hpp"
#include "../shared/life/player.hpp"
#include "drawing.hpp"
#include "fastest_life.hpp"
#include "host.hpp"

namespace lesson {

using namespace clsandbox;

enum class Storage { byte_per_cell, bit_per_cell };

/// Every Life step is this loop. They differ in the kernel, and in how a cell is stored.
inline void play(Stage& s, const std::string& kernel_name, Storage storage, LifeSetup setup) {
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

inline BoardSize default_size(const Stage& s) {
  return s.device_info().type == DeviceType::gpu ? BoardSize{640, 360} : BoardSize{160, 100};
}

inline void ping_pong(Stage& s) {
  play(s, "generation", Storage::byte_per_cell, {.size = default_size(s)});
}

inline void torus(Stage& s) {
  play(s, "generation", Storage::byte_per_cell,
       {.size = {64, 40}, .board = "torus", .pattern = "glider"});
}

inline void life_bits(Stage& s) {
  const bool gpu = s.device_info().type == DeviceType::gpu;
  play(s, "generation", Storage::bit_per_cell,
       {.size = gpu ? BoardSize{1920, 1080} : BoardSize{1024, 1024}, .board = "large"});
}

/// Each exercise has a board of its own, since a wrong kernel ruins it.
inline Binding exercise(const std::string& step, const std::string& pattern) {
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

inline void brians_brain(Stage& s) {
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

inline void life_ladder(Stage& s) {
  LifeContest contest(Track(s.device(), Effort::quick));
  LiveProgram program(s, contest.track.context);
  LadderChart chart(s, contest);
  while (s.next())
    chart.show(program.changed(), [&] { return contest.enter_bytes(program.program(), 2); });
}

inline void life_fastest(Stage& s) {
  const Track track(s.device(), Effort::quick);
  FastestLife fastest(s, track.context);
  // The step builds the source itself, with options for this device and this board.
  const LiveProgram program(s);
  const auto side = static_cast<int>(track.by_size(512, 2048, 4096));
  LifePlayer life(s, {.size = {side, side}, .board = "fastest", .speed = 1000, .conway_only = true},
                  fastest.engine());
  // A GPU's build unrolls words × generations, and takes minutes over the largest pairs.
  const bool cpu = track.hardware == Hardware::vector_cpu;
  const Choice words(s, "words", {"best", "1", "2", cpu ? "9" : "3", cpu ? "17" : "4"});
  const Choice generations(s, "per launch", {"best", "1", "2", "4", "8", cpu ? "32" : "16"});
  const auto number = [](const Choice& choice) {
    return choice.index() == 0 ? 0 : std::stoi(choice.text());
  };
  while (s.next()) {
    fastest.use(program.source(), {number(words), number(generations)});
    life.play(program.changed());
    life.show();
    fastest.report();
  }
  life.finish();
}

}  // namespace lesson
