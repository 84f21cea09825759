#include "sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "os/environment.hpp"

namespace clsandbox::test {
namespace {

constexpr std::size_t most_scalar_rows = 3000;

std::size_t aligned(std::size_t bytes) {
  return (bytes + 7) / 8 * 8;
}

/// Every combination, or as many as are affordable, evenly spread.
std::vector<Row> combinations(const std::vector<std::vector<Number>>& values) {
  std::size_t count = 1;
  for (const std::vector<Number>& each : values)
    count *= each.size();
  constexpr std::size_t large_prime = 1000003;
  std::vector<Row> rows(std::min(count, most_scalar_rows));
  for (std::size_t i = 0; i < rows.size(); ++i)
    for (std::size_t rest = i * large_prime % count, place = 0; place < values.size(); ++place) {
      rows[i][place] = values[place][rest % values[place].size()];
      rest /= values[place].size();
    }
  return rows;
}

bool agree(Number one, Number other, const Type& type, const Promise& promise) {
  if (std::isnan(one) || std::isnan(other))
    return std::isnan(one) && std::isnan(other);
  if (one == other)
    return promise.any_zero || promise.absolute != 0 || std::signbit(one) == std::signbit(other);
  // The simulator has an error of its own, since it computes in doubles.
  const Number ulps = promise.ulps == 0 ? 0 : promise.ulps + 1;
  return std::isfinite(one) && std::isfinite(other) &&
         std::abs(one - other) <=
             promise.absolute + (type.kind == Type::real ? ulps * type.ulp(other) : 0);
}

}  // namespace

FilledSheet::Table FilledSheet::draw(const Function& function) {
  const Promise& promise = function.promise;
  const auto defined = [&](const Row& row) { return !promise.defined || promise.defined(row); };
  std::vector<std::vector<Number>> values;
  values.reserve(function.parameters.size());
  for (const Type& type : function.parameters)
    values.push_back(promise.values.empty() ? type.edge_values() : type.held(promise.values));
  std::vector<Row> pool = combinations(values);
  std::erase_if(pool, std::not_fn(defined));

  Table table{&function};
  std::minstd_rand random;
  for (const Overload& overload : function.overloads) {
    unsigned width = overload.result_lanes;
    for (const unsigned lanes : overload.lanes)
      width = std::max(width, lanes);
    // The first overload gets the whole pool, and the others a sample.
    const bool whole = table.parts.empty();
    const std::size_t calls = whole ? pool.size() : std::min<std::size_t>(pool.size(), 16);
    table.parts.push_back({&overload, table.rows.size(), calls, width});
    for (std::size_t call = 0; call < calls; ++call) {
      const Row first = pool[whole ? call : random() % pool.size()];
      table.rows.push_back(first);
      for (unsigned lane = 1; lane < width;) {
        Row row = pool[random() % pool.size()];
        for (std::size_t i = 0; i < overload.lanes.size(); ++i)
          row[i] = overload.lanes[i] == 1 ? first[i] : row[i];
        if (defined(row)) {
          table.rows.push_back(row);
          ++lane;
        }
      }
    }
  }
  return table;
}

FilledSheet::FilledSheet(const Sheet& sheet) : sheet_(sheet), input_(8, '\0') {
  for (const Function& function : sheet.functions) {
    Table& table = tables_.emplace_back(draw(function));
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
      const Type& type = function.parameters[i];
      const std::size_t start = table.columns.emplace_back(input_.size());
      input_.resize(start + aligned(table.rows.size() * type.bytes));
      for (std::size_t row = 0; row < table.rows.size(); ++row)
        type.store(table.rows[row][i], &input_[start + row * type.bytes]);
    }
    table.results = output_bytes_;
    output_bytes_ += aligned(table.rows.size() * function.result.bytes);
  }
}

std::size_t FilledSheet::rows() const {
  std::size_t count = 0;
  for (const Table& table : tables_)
    count += table.rows.size();
  return count;
}

std::string FilledSheet::loop(const Table& table, const Part& part) {
  const Overload& overload = *part.overload;
  const auto place = [&](const char* buffer, std::size_t start, const Type& type) {
    return fmt::format("(global {} *)({} + {}) + i", type.name, buffer,
                       start + part.first_row * type.bytes);
  };
  std::string text = fmt::format("for (i = 0; i < {}; i += {}) {{", part.calls * part.rows_a_call,
                                 part.rows_a_call);
  for (std::size_t i = 0; i < overload.lanes.size(); ++i) {
    const Type& type = table.function->parameters[i];
    const unsigned lanes = overload.lanes[i];
    text += fmt::format(" {} {} = {}{});", type.with_lanes(lanes), "abc"[i],
                        lanes == 1 ? "*(" : fmt::format("vload{}(0, ", lanes),
                        place("in", table.columns[i], type));
  }
  const Type& type = table.function->result;
  const std::string result = place("out", table.results, type);
  return fmt::format("{} {} r; {}; if (GIVES) {}; }}\n", text,
                     type.with_lanes(overload.result_lanes), overload.statement,
                     overload.result_lanes == 1
                         ? fmt::format("*({}) = r", result)
                         : fmt::format("vstore{}(r, 0, {})", overload.result_lanes, result));
}

std::string FilledSheet::source(bool for_device) const {
  std::string pictures;
  for (std::size_t i = 0; i < sheet_.pictures.size(); ++i)
    pictures +=
        fmt::format(", read_only {0} given_{1}, write_only {0} written_{1}, read_only {0} kept_{1}",
                    sheet_.pictures[i].type, i);
  std::string text =
      fmt::format(R"(
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define GIVES ({})
kernel void sheet(global char *in, global char *out, global long *global_room,
                  constant long *constant_room{}) {{
  local long local_room[64] __attribute__((aligned(128)));
  long private_room[64] __attribute__((aligned(128)));
  int i;
  if ({}) return;
  for (i = 0; i < 64; ++i) {{
    private_room[i] = constant_room[i];
    if (GIVES) local_room[i] = constant_room[i];
  }}
)",
                  sheet_.in_groups ? "get_local_id(0) + get_local_id(1) == 3" : "1", pictures,
                  sheet_.in_groups ? "get_group_id(0) + get_group_id(1) + "
                                     "get_group_id(2) != 4"
                                   : "0");
  for (const Table& table : tables_)
    if (const Function& function = *table.function; for_device && !function.by_lane.empty()) {
      const Overload scalar{function.by_lane, 1,
                            std::vector<unsigned>(function.parameters.size(), 1)};
      text += loop(table, {&scalar, 0, table.rows.size(), 1});
    } else {
      for (const Part& part : table.parts)
        text += loop(table, part);
    }
  return text + "}\n";
}

std::vector<std::string> FilledSheet::differences(const std::string& simulated,
                                                  const std::string& from_device) const {
  std::vector<std::string> lines;
  for (const Table& table : tables_)
    for (const Part& part : table.parts) {
      const Function& function = *table.function;
      const Overload& overload = *part.overload;
      for (std::size_t i = 0; i < part.calls * part.rows_a_call; ++i) {
        const std::size_t row = part.first_row + i;
        const std::size_t lane = i % part.rows_a_call;
        const std::size_t place = table.results + row * function.result.bytes;
        const Number one = function.result.load(&simulated.at(place));
        const Number other = function.result.load(&from_device.at(place));
        if (agree(one, other, function.result, function.promise))
          continue;
        std::string line = fmt::format("{} gives {:.20g} in lane {} of {}, and the device {:.20g}",
                                       overload.statement, one, lane,
                                       function.result.with_lanes(overload.result_lanes), other);
        for (std::size_t k = 0; k < overload.lanes.size(); ++k) {
          line += fmt::format("; {} {} =", function.parameters[k].with_lanes(overload.lanes[k]),
                              "abc"[k]);
          for (unsigned each = 0; each < overload.lanes[k]; ++each)
            line += fmt::format(" {:.20g}", table.rows[row - lane + each][k]);
        }
        lines.push_back(line);
        break;
      }
    }
  return lines;
}

std::string room_contents() {
  std::string bytes;
  for (unsigned i = 0; i < 512; ++i)
    bytes += static_cast<char>(i * 37 % 101 + i % 3 * 64);
  // The least and the largest subnormal, the largest half, both infinities, a NaN, and -0.
  constexpr std::string_view halves{"\x01\x00\xFF\x03\xFF\x7B\x00\x7C\x00\xFC\x00\x7E\x00\x80", 14};
  return bytes.replace(bytes.size() - halves.size(), halves.size(), halves);
}

std::vector<Sheet> wanted_sheets() {
  const std::string only = environment("CLSANDBOX_ONLY").value_or("");
  std::vector<Sheet> sheets;
  for (const auto make : {lane_sheets, other_sheets, image_sheets})
    for (Sheet& sheet : make())
      if (sheet.name.find(only) != std::string::npos)
        sheets.push_back(std::move(sheet));
  return sheets;
}

}  // namespace clsandbox::test
