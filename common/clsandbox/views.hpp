#pragma once

// What a step can show. A view is plain data: the step fills it in, and the window draws it.
// Titles are unique within a pass, since the window keeps zoom and scrolling by title.

#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "clsandbox/pictures.hpp"

namespace clsandbox {

/// Any list of numbers, as views take it.
template <typename Numbers>
std::vector<double> numbers(const Numbers& values) {
  return {std::begin(values), std::end(values)};
}

/// What a colour means. The theme picks colours that do not rely on red against green.
enum class Tone { plain, good, bad, accent, muted };

/// An array as labelled cells, or as a plot or heat map when there are too many to label.
struct Cells {
  std::string title;
  std::vector<double> values;
  std::size_t columns = 0;          ///< The length of a matrix's row; 0 for a plain list.
  std::size_t group = 0;            ///< If set, cells are tinted in runs of this many: work-groups.
  std::vector<double> expected;     ///< If set, wrong cells show it beside what they got.
  std::vector<Tone> tones;          ///< If set, one for each cell; `bad` marks a wrong one.
  std::vector<std::string> labels;  ///< If set, shown instead of the numbers.
};

/// Rows of cells with arrows from each row to the next: a reduction's tree, or a scan.
struct Levels {
  struct Arrow {
    std::size_t from = 0;  ///< A cell of the row above.
    std::size_t to = 0;
  };
  struct Row {
    std::string label;
    std::vector<double> values;
    std::vector<Arrow> arrows;
  };
  std::string title;
  std::vector<Row> rows;
};

/// Lines, points or bars over two axes.
struct Plot {
  enum class Style { line, points, bars, dashed };
  struct Series {
    std::string name;
    std::vector<double> y;
    std::vector<double> x;  ///< 0, 1, 2... if empty.
    Style style = Style::line;
  };
  std::string title;
  std::vector<Series> series;
  std::string x_label, y_label;
  bool log_x = false, log_y = false;
};

/// Named horizontal bars, with a line at a limit.
struct Bars {
  struct Bar {
    std::string label;
    double value = 0;
    Tone tone = Tone::plain;
    std::string remark;
  };
  std::string title;
  std::string unit;
  std::vector<Bar> bars;
  double limit = 0;
  std::string limit_label;
  bool logarithmic = false;
};

/// Commands on lanes, such as uploads, kernels and downloads on two queues.
struct Timeline {
  struct Span {
    std::string lane, label;
    double start_ms = 0, end_ms = 0;
    int colour = 0;  ///< Spans of one kind share a number.
  };
  std::string title;
  std::vector<Span> spans;
};

/// Rows of text under a header.
struct Table {
  std::string title;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
  std::vector<Tone> tones;  ///< If set, one for each row.
};

/// A remark, in Markdown.
struct Note {
  std::string text;
  Tone tone = Tone::plain;
};

/// Source code, scrolled to some lit lines. See quote().
struct Listing {
  std::string title;
  std::string text;
  int first_lit = 0, last_lit = 0;  ///< From 1.
};

/// Boxes and arrows on a grid. A box with `frame` set is drawn behind the others, as their home.
struct Diagram {
  struct Box {
    std::string label, detail;
    double column = 0, row = 0, columns = 1, rows = 1;
    Tone tone = Tone::plain;
    bool frame = false;
  };
  struct Arrow {
    std::string from, to;  ///< Boxes' labels.
    std::string label;
    Tone tone = Tone::plain;
  };
  std::string title;
  double columns = 1, rows = 1;  ///< The grid's size, so that boxes stay put as it fills.
  std::vector<Box> boxes;
  std::vector<Arrow> arrows;
};

/// A rectangle in the coordinates of a picture or a board.
struct Region {
  double x = 0, y = 0, width = 0, height = 0;
  bool operator==(const Region&) const = default;
};

/// A finished GL texture from the lesson's own context, with row 0 at the top. The lesson does not
/// draw into it again while the window holds a copy of the pointer.
struct GlTexture {
  unsigned name = 0;
  int width = 0, height = 0;
};

/// A picture with zoom, pan and a pixel probe.
struct Image {
  std::string title;
  std::shared_ptr<const Picture> picture;
  std::shared_ptr<const GlTexture> texture;  ///< Instead of `picture`.
  /// For pixels that show only a part of something larger, such as a board or a fractal: the size
  /// of the whole, and the part that they cover. A Canvas of the same title says which to draw.
  double whole_width = 0, whole_height = 0;
  Region covers;
  /// Replaces the probe's red, green, blue and alpha. It runs on the window's thread.
  std::function<std::string(double x, double y)> probe;
};

using View =
    std::variant<Cells, Levels, Plot, Bars, Timeline, Table, Note, Listing, Diagram, Image>;

/// Where a view goes in the result pane. Rows share the height that notes and cells leave.
struct Placement {
  bool beside = false;  ///< To the right of the view before it, rather than below.
  double weight = 1;    ///< Its share of its row's width.
  double height = 1;    ///< Its row's share of the height; the row's first view decides.
};

struct Timing {
  std::string label;
  double milliseconds = 0;  ///< 0 where a driver does not measure.
};

/// A named figure, for the window and for the `result` line of --json.
struct Report {
  std::string name;
  std::variant<bool, std::int64_t, double, std::string> value;
};

/// All that one pass of a step showed.
struct Scene {
  struct Item {
    View view;
    Placement placement;
  };
  std::vector<Item> items;
  std::vector<Timing> timings;
  std::vector<Report> reports;
  std::vector<std::pair<std::string, std::string>> headlines;
};

}  // namespace clsandbox
