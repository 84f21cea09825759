// The functions that work on whole vectors, on memory or on the launch. The device runs each
// overload just as the simulator does.

#include <fmt/core.h>

#include "sheet.hpp"

namespace clsandbox::test {
namespace {

constexpr std::array<unsigned, 5> vector_widths{2, 3, 4, 8, 16};
constexpr std::array<const char*, 3> writable_spaces{"private", "local", "global"};
constexpr std::array<const char*, 4> all_spaces{"private", "local", "global", "constant"};

/// Its room, as an array of a type, from this element on.
std::string room(const char* space, std::string_view type, unsigned first = 0) {
  return fmt::format("(({0} {1} *){0}_room + {2})", space, type, first);
}

Sheet geometry() {
  Sheet sheet{"geometric functions"};
  for (const Type& type : real_types) {
    const auto add = [&](const std::string& call, bool gives_vector, std::size_t parameters,
                         const Promise& promise, unsigned fewest_lanes = 1) {
      for (unsigned lanes = fewest_lanes; lanes <= 4; ++lanes)
        sheet.functions.push_back(
            {type,
             std::vector<Type>(parameters, type),
             {{"r = " + call, gives_vector ? lanes : 1, std::vector<unsigned>(parameters, lanes)}},
             promise});
    };
    const std::vector<Number> tame{-3, -1.25, -0.3L, 0, 0.125, 0.5, 1, 2};
    const Promise close{.absolute = 1e-5, .values = tame};
    add("cross(a, b)", true, 2, close, 3);
    add("dot(a, b)", false, 2, close);
    add("distance(a, b)", false, 2, close);
    add("length(a)", false, 1, {8});
    // PoCL 3.1 turns a lone NaN into 0.
    add("normalize(a)", true, 1, {8}, 2);
    sheet.functions.push_back(
        {type, {type}, {{"r = normalize(a)", 1, {1}}}, {8}, "r = isnan(a) ? a : normalize(a)"});
    if (type == float_type) {
      const Promise rough{.ulps = 8192, .absolute = 1e-5, .values = tame};
      add("fast_distance(a, b)", false, 2, rough);
      add("fast_length(a)", false, 1, rough);
      add("fast_normalize(a)", true, 1, rough);
    }
  }
  return sheet;
}

/// Vector literals and swizzles are no functions, but Oclgrind rewrites their stores.
Function rearrangements(Type type) {
  return {type,
          {type, type},
          {{"r = a; r.y = b.x; r.zw = b.wy", 4, {4, 4}},
           {"r = a; r.xy = r.yx; r.hi = r.lo + b.odd", 4, {4, 4}},
           {"r = a; r = r.zyx; r.xz = b", 3, {3, 2}},
           {"r = a; r.even = b.s0123; r.s7 = r.s0", 8, {8, 16}},
           {fmt::format("r = a; r = ({}4)(r.w, b, r.x)", type.name), 4, {4, 2}},
           {fmt::format("r = a; r = ({}4)(b.zyx, r.w)", type.name), 4, {4, 3}},
           {fmt::format("r = ({}16)(a, b, a.odd, b.x, a.hi.lo.y)", type.name), 16, {8, 2}},
           {fmt::format("r = ({}3)(a); r.z = b", type.name), 3, {1, 1}}}};
}

Sheet whole_vectors(Type type) {
  Sheet sheet{fmt::format("shuffles of {}", type.name)};
  const Type mask = unsigned_type(type.bytes);
  Function one{type, {type, mask}};
  Function two{type, {type, type, mask}};
  for (const unsigned from : {2, 4, 8, 16})
    for (const unsigned to : {2, 4, 8, 16}) {
      one.overloads.push_back({"r = shuffle(a, b)", to, {from, to}});
      two.overloads.push_back({"r = shuffle2(a, b, c)", to, {from, from, to}});
    }
  sheet.functions = {one, two, rearrangements(type)};
  if (type.kind == Type::signed_integer)
    for (const char* statement : {"r = any(a)", "r = all(a)", "r = all(a | b)"})
      for (const unsigned lanes : all_widths)
        sheet.functions.push_back({int_type, {type, type}, {{statement, 1, {lanes, lanes}}}});

  // Between other numbers of lanes, the result is each device's own, but follows from the byte
  // order.
  Function bytes{type, {unsigned_type(1)}};
  for (const unsigned lanes : {1, 2, 4, 8})
    if (const unsigned size = lanes * type.bytes; size <= 16)
      bytes.overloads.push_back(
          {fmt::format("r = as_{}(a)", type.with_lanes(lanes)), lanes, {size}});
  sheet.functions.push_back(bytes);
  return sheet;
}

Sheet loads_and_stores(Type type) {
  Sheet sheet{fmt::format("loads and stores of {}", type.name)};
  Function loads{type, {uint_type}, {}, {.values = {0, 1, 2}}};
  Function stores{type, {type, uint_type}};
  Function hints{type, {type}};
  for (const unsigned lanes : vector_widths) {
    for (const char* space : all_spaces)
      loads.overloads.push_back(
          {fmt::format("r = vload{}(a, {})", lanes, room(space, type.name, 1)), lanes, {1}});
    // What is read back takes in a neighbour on either side, in turn.
    for (const char* space : writable_spaces)
      stores.overloads.push_back(
          {fmt::format("vstore{0}(a, 1, {1}); r = vload16(0, {1} + {0} - 1 + b % 3)", lanes,
                       room(space, type.name, 1)),
           16,
           {lanes, 1}});
  }
  for (const unsigned lanes : all_widths)
    hints.overloads.push_back(
        {fmt::format("prefetch({}, 1); r = a", room("global", type.with_lanes(lanes))), 1, {1}});
  sheet.functions = {loads, stores, hints};
  return sheet;
}

Sheet half_loads() {
  Function loads{float_type, {uint_type}, {}, {.values = {1, 2, 3, 4, 5, 6, 7}}};
  for (const unsigned lanes : all_widths)
    for (const char* space : all_spaces)
      for (const bool aligned : {false, true})
        if (!aligned || lanes > 1)
          // It counts back from the room's end.
          loads.overloads.push_back(
              {fmt::format("r = vload{}_half{}({} - a, {})", aligned ? "a" : "",
                           lanes == 1 ? "" : std::to_string(lanes),
                           256 / (aligned && lanes == 3 ? 4 : lanes), room(space, "half")),
               lanes,
               {1}});
  return {"loads of halves", {loads}};
}

Sheet half_stores(Type type) {
  Sheet sheet{fmt::format("stores of {} as halves", type.name)};
  for (const char* rounding : {"", "_rte", "_rtz", "_rtp", "_rtn"}) {
    Function& stores = sheet.functions.emplace_back(Function{float_type, {type}});
    stores.by_lane = fmt::format("vstore_half{0}(a, 0, {1}); r = vload_half(0, {1})", rounding,
                                 room("global", "half"));
    for (const unsigned lanes : all_widths)
      for (const char* space : writable_spaces)
        for (const char* aligned : {"", "a"})
          if (*aligned == '\0' || lanes > 1)
            stores.overloads.push_back(
                {fmt::format("vstore{0}_half{1}{2}(a, 3, {3}); r = vload{0}_half{1}(3, {3})",
                             aligned, lanes == 1 ? "" : std::to_string(lanes), rounding,
                             room(space, "half")),
                 lanes,
                 {lanes}});
  }
  return sheet;
}

/// PoCL 7.1 takes many minutes to compile them all in one kernel.
Sheet atomics(const std::string& prefix, Type type) {
  Sheet sheet{fmt::format("{} functions of {}", prefix, type.name)};
  const auto add = [&](const std::string& name, const char* operands) {
    for (const char* space : {"local", "global"})
      for (const char* then : {"", "; r = *p"})
        sheet.functions.push_back(
            {type,
             {type, type},
             {{fmt::format("volatile {} {} *p = {}; *p = a; r = {}(p{}){}", space, type.name,
                           room(space, type.name, 1), name, operands, then),
               1,
               {1, 1}}}});
  };
  if (type.name == std::string_view("float")) {
    add(prefix + "xchg", ", b");
    return sheet;
  }
  for (const char* name : {"add", "sub", "xchg", "min", "max", "and", "or", "xor"})
    add(prefix + name, ", b");
  add(prefix + "inc", "");
  add(prefix + "dec", "");
  add(prefix + "cmpxchg", ", b, ~b");
  return sheet;
}

/// A copy into local memory and another out of it.
Sheet copies(Type type) {
  Function copy{type, {uint_type}, {}, {.values = {0, 1}}};
  for (const unsigned lanes : all_widths)
    for (const bool strided : {false, true}) {
      const std::string element = type.with_lanes(lanes);
      copy.overloads.push_back(
          {fmt::format("event_t e = async_work_group_{0}copy({1}, {2}, 2{4}, 0); "
                       "wait_group_events(1, &e); e = async_work_group_{0}copy({3}, {1}, 2{4}, 0); "
                       "wait_group_events(1, &e); r = {5}[a]; barrier(CLK_GLOBAL_MEM_FENCE)",
                       strided ? "strided_" : "", room("local", element),
                       room("global", element, strided ? 0 : 2),
                       room("global", element, strided ? 1 : 0), strided ? ", 2" : "",
                       room("global", element, strided ? 2 : 0)),
           lanes,
           {1}});
    }
  return {fmt::format("asynchronous copies of {}", type.name), {copy}};
}

Sheet work_items() {
  Sheet sheet{.name = "work-item functions and barriers", .in_groups = true};
  const Type size = unsigned_type(8);
  const auto add = [&](const std::string& statement) {
    sheet.functions.push_back({size, {uint_type}, {{statement, 1, {1}}}, {.values = {0, 1, 2, 3}}});
  };
  add("r = get_work_dim()");
  for (const char* name : {"global_size", "global_id", "local_size", "local_id", "num_groups",
                           "group_id", "global_offset"})
    add(fmt::format("r = get_{}(a)", name));
  // Beyond the third dimension a size is 1, but PoCL 3.1 says 0.
  for (Function& function : sheet.functions)
    if (const std::string& statement = function.overloads[0].statement;
        statement.ends_with("size(a)") || statement.ends_with("num_groups(a)"))
      function.by_lane = statement + "; r = a == 3 ? 1 : r";
  add("r = vec_step(float3) + vec_step(a) + sizeof(short3); mem_fence(CLK_LOCAL_MEM_FENCE); "
      "read_mem_fence(CLK_GLOBAL_MEM_FENCE); write_mem_fence(CLK_GLOBAL_MEM_FENCE)");
  for (const auto& [space, fence] : {std::pair("local", "LOCAL"), {"global", "GLOBAL"}})
    add(
        fmt::format("barrier(CLK_{1}_MEM_FENCE); {0}_room[get_local_id(1) * 2 + get_local_id(0)] = "
                    "get_global_id(0) * get_global_id(1); barrier(CLK_{1}_MEM_FENCE); "
                    "r = {0}_room[a]",
                    space, fence));
  return sheet;
}

/// The test also compares what is printed.
Sheet printing() {
  Sheet sheet{"printf"};
  const auto add = [&](Type type, unsigned lanes, const std::string& format) {
    if (type.bytes * lanes > 32)
      return;  // PoCL 3.1 prints junk for a vector that is wider than the processor's own.
    sheet.functions.push_back(
        {int_type,
         {type},
         {{fmt::format(R"(r = printf("[%{0}] %%{0}\n", a))", format), 1, {lanes}}},
         {.values = {-70000, -300, -1, 0, 1.5, 65, 200, 0x1p40L}}});
  };
  for (const char* format : {"d", "+5i", "-6u", "#x", "08X", "o", ".3d", "hhd", "hhu", "hd", "hx"})
    add(int_type, 1, format);
  for (const char* format : {"ld", "lu", "lx"})
    add(signed_type(8), 1, format);
  for (const char* format : {"f", "10.2f", "e", "+.1E", "g", "G", "a"})
    add(float_type, 1, format);
  for (const unsigned lanes : vector_widths) {
    for (const auto& [bytes, length] : {std::pair(1, "hh"), {2, "h"}, {4, "hl"}, {8, "l"}}) {
      add(signed_type(bytes), lanes, fmt::format("v{}{}d", lanes, length));
      add(signed_type(bytes), lanes, fmt::format("v{}{}x", lanes, length));
    }
    add(float_type, lanes, fmt::format(".2v{}hlf", lanes));
    add(double_type, lanes, fmt::format(".2v{}lf", lanes));
  }
  sheet.functions.push_back(
      {int_type, {}, {{R"(r = printf("[%c|%s|%5s|%-2.2s]\n", 'A', "one", "two", "three"))"}}});
  return sheet;
}

}  // namespace

std::vector<Sheet> other_sheets() {
  std::vector<Sheet> sheets{geometry(), half_loads(), work_items(), printing()};
  for (const Type& type : {int_type, uint_type, signed_type(8), unsigned_type(8)})
    sheets.push_back(atomics("atom_", type));
  for (const Type& type : {int_type, uint_type, float_type})
    sheets.push_back(atomics("atomic_", type));
  for (const Type& type : real_types)
    sheets.push_back(half_stores(type));
  for (const Type& type : all_types())
    for (const auto make : {whole_vectors, loads_and_stores, copies})
      sheets.push_back(make(type));
  return sheets;
}

}  // namespace clsandbox::test
