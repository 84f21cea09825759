#pragma once

// A sheet is one kernel that calls many built-in functions on rows of edge values.

#include <functional>

#include "numbers.hpp"

namespace clsandbox::test {

/// One lane of the arguments a, b and c.
using Row = std::array<Number, 3>;

/// What the specification promises of a function.
struct Promise {
  double ulps = 0, absolute = 0;  ///< The error that a device may make.
  bool any_zero = false;          ///< A zero may have either sign.
  std::function<bool(const Row&)> defined;
  std::vector<Number> values;  ///< In place of the edge values.
};

struct Overload {
  /// Sets r from a, b and c. It may use the sheet's rooms: global_room, local_room, private_room
  /// and constant_room, which start with the same 512 bytes.
  std::string statement;
  unsigned result_lanes = 1;
  /// One for each parameter. A scalar beside a vector gets the same value in all its rows.
  std::vector<unsigned> lanes;
};

struct Function {
  Type result;
  std::vector<Type> parameters;
  std::vector<Overload> overloads;
  Promise promise;
  /// For a function that works lane by lane, the device runs only this scalar statement, on the
  /// rows of all the overloads. Compiling every width would take it many minutes.
  std::string by_lane;
};

struct Picture {
  std::string type;  ///< Such as "image2d_array_t".
  unsigned order = 0, channel_type = 0;
};

inline constexpr std::array<std::size_t, 3> picture_size{5, 4, 3};

struct Sheet {
  std::string name;
  std::vector<Function> functions;
  /// Picture i is the parameters given_i, written_i and kept_i. The kernel runs twice, and kept_i
  /// is what the first run left in written_i.
  std::vector<Picture> pictures;
  /// A group has one work-item, unless this is set. Then the launch has three dimensions, an offset
  /// and several groups; the last group runs the statements, and its last work-item gives r.
  bool in_groups = false;
};

/// A sheet with its rows drawn, and their places in one input and one output buffer.
class FilledSheet {
 public:
  explicit FilledSheet(const Sheet& sheet);

  std::string source(bool for_device) const;
  const std::string& input() const { return input_; }
  std::size_t output_bytes() const { return output_bytes_; }
  std::size_t rows() const;

  /// A line for the first row of each overload on which the two outputs disagree.
  std::vector<std::string> differences(const std::string& simulated,
                                       const std::string& from_device) const;

 private:
  struct Part {
    const Overload* overload;
    std::size_t first_row, calls;
    unsigned rows_a_call;
  };

  struct Table {
    const Function* function;
    std::vector<Row> rows;
    std::vector<Part> parts;
    std::vector<std::size_t> columns;  ///< Where each parameter's values start in the input.
    std::size_t results = 0;           ///< The same in the output.
  };

  static Table draw(const Function& function);
  static std::string loop(const Table& table, const Part& part);

  const Sheet& sheet_;
  std::vector<Table> tables_;
  std::string input_;
  std::size_t output_bytes_ = 0;
};

/// What the rooms start with: bytes that are tame as any type, but for some odd halves at the end.
std::string room_contents();

/// The sheets whose names hold $CLSANDBOX_ONLY.
std::vector<Sheet> wanted_sheets();

// The catalogue.
std::vector<Sheet> lane_sheets();
std::vector<Sheet> other_sheets();
std::vector<Sheet> image_sheets();

}  // namespace clsandbox::test
