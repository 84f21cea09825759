// The functions and operators that work on each lane by itself. The errors allowed are those of
// section 7.4 of the OpenCL 1.2 specification.

#include <fmt/core.h>

#include <cmath>

#include "sheet.hpp"

namespace clsandbox::test {
namespace {

/// For functions whose precision is left to the device, or that cancel.
const std::vector<Number> tame{0.125, 0.3L, 0.5, 1, 1.25, 2, 3};
const std::vector<Number> tame_and_negative{-3, -1.25, -0.3L, 0, 0.125, 0.5, 1, 2};

std::string at_width(std::string statement, unsigned lanes) {
  for (std::size_t at = statement.find('@'); at != statement.npos; at = statement.find('@'))
    statement.replace(at, 1, lanes == 1 ? "" : std::to_string(lanes));
  return statement;
}

/// The statement at every width, for which @ stands. `mixes` names further overloads by their
/// vector and scalar parameters, such as "vss".
Function by_lanes(const std::string& statement, Type result, const std::vector<Type>& parameters,
                  Promise promise = {}, const std::vector<std::string>& mixes = {}) {
  Function function{result, parameters, {}, std::move(promise), at_width(statement, 1)};
  for (const unsigned width : all_widths) {
    const Overload plain{at_width(statement, width), width,
                         std::vector<unsigned>(parameters.size(), width)};
    function.overloads.push_back(plain);
    for (std::size_t mix = 0; width > 1 && mix < mixes.size(); ++mix) {
      Overload& mixed = function.overloads.emplace_back(plain);
      for (std::size_t i = 0; i < parameters.size(); ++i)
        mixed.lanes[i] = mixes[mix][i] == 's' ? 1 : width;
    }
  }
  return function;
}

std::string call_of(std::string_view name, std::size_t parameters) {
  return fmt::format("r = {}({})", name, std::string_view("a, b, c").substr(0, 3 * parameters - 2));
}

/// A function whose parameters and result are all of one type.
Function uniform(std::string_view name, Type type, std::size_t parameters, Promise promise = {},
                 const std::vector<std::string>& mixes = {}) {
  return by_lanes(call_of(name, parameters), type, std::vector<Type>(parameters, type),
                  std::move(promise), mixes);
}

/// For what means one thing on scalars, and `vector_lane` in each lane of a vector.
void add_apart(Sheet& sheet, Function function, Type scalar_result,
               const std::string& vector_lane) {
  Function scalar = function;
  scalar.result = scalar_result;
  scalar.overloads.resize(1);
  sheet.functions.push_back(scalar);
  function.overloads.erase(function.overloads.begin());
  function.by_lane = vector_lane;
  sheet.functions.push_back(function);
}

/// A function with a second result, through a pointer into each address space.
void add_pointing(Sheet& sheet, std::string_view name, Type type, std::size_t parameters,
                  Type second, const Promise& promise, const Promise& for_second) {
  for (const bool gives_second : {false, true}) {
    Function all;
    for (const char* space : {"private", "local", "global"}) {
      const std::string pointer = fmt::format("({0} {1}@ *){0}_room", space, second.name);
      const std::string call =
          fmt::format("{}({}, {})", name, parameters == 1 ? "a" : "a, b", pointer);
      const Function one =
          by_lanes(gives_second ? fmt::format("{}; r = *{}", call, pointer) : "r = " + call,
                   gives_second ? second : type, std::vector<Type>(parameters, type),
                   gives_second ? for_second : promise);
      if (all.overloads.empty())
        all = one;
      else
        all.overloads.insert(all.overloads.end(), one.overloads.begin(), one.overloads.end());
    }
    sheet.functions.push_back(all);
  }
}

bool all_finite(const Row& row) {
  return std::isfinite(row[0]) && std::isfinite(row[1]) && std::isfinite(row[2]);
}

Sheet math(Type type) {
  struct Plain {
    std::size_t parameters;
    double ulps;
    std::vector<const char*> names;
  };
  const std::vector<Plain> plain{
      {1, 0, {"ceil", "fabs", "floor", "logb", "rint", "round", "trunc", "sign"}},
      {1, 2, {"cbrt", "log1p", "rsqrt", "degrees", "radians"}},
      {1, 3, {"exp", "exp2", "exp10", "expm1", "log", "log2", "log10", "sqrt"}},
      {1, 4, {"acos", "acosh", "asin", "asinh", "cos", "cosh", "sin", "sinh"}},
      {1, 5, {"acospi", "asinpi", "atan", "atanh", "tan", "tanh"}},
      {1, 16, {"erf", "erfc", "tgamma"}},
      {2, 0, {"copysign", "fdim", "fmod", "nextafter", "remainder"}},
      {2, 4, {"hypot"}},
      {2, 6, {"atan2", "atan2pi"}},
      {2, 16, {"pow", "powr"}},
      {3, 0, {"fma"}}};
  Sheet sheet{fmt::format("math of {}", type.name)};
  auto& functions = sheet.functions;
  for (const Plain& each : plain)
    for (const char* name : each.names)
      functions.push_back(uniform(name, type, each.parameters, {each.ulps}));

  // PoCL 3.1 gives some zeros of these, and of fract, another sign than section 7.5.1 prescribes.
  for (const char* name : {"cospi", "sinpi", "tanpi", "atanpi"})
    functions.push_back(uniform(name, type, 1, {.ulps = 6, .any_zero = true}));
  for (const char* name : {"fmax", "fmin"})
    functions.push_back(uniform(name, type, 2, {.any_zero = true}, {"vs"}));
  for (const char* name : {"maxmag", "minmag"})
    functions.push_back(uniform(name, type, 2, {.any_zero = true}));
  // The specification sets no limit for these.
  const Promise loose{.ulps = 64, .absolute = 1e-6};
  functions.push_back(uniform("lgamma", type, 1, loose));
  functions.push_back(uniform("mad", type, 3, {.absolute = 1e-5, .values = tame_and_negative}));

  functions.push_back(by_lanes("r = ldexp(a, b)", type, {type, int_type}, {}, {"vs"}));
  functions.push_back(by_lanes("r = pown(a, b)", type, {type, int_type}, {16}));
  functions.push_back(by_lanes("r = rootn(a, b)", type, {type, int_type}, {16}));
  functions.push_back(by_lanes("r = nan(a)", type, {unsigned_type(type.bytes)}));
  // Each device has its own values for these two macros.
  functions.push_back(
      by_lanes("r = ilogb(a); r = r == FP_ILOGB0 || r == FP_ILOGBNAN ? (int@)(9999) : r", int_type,
               {type}, {.defined = [](const Row& row) { return !std::isinf(row[0]); }}));

  add_pointing(sheet, "fract", type, 1, type, {.any_zero = true}, {});
  add_pointing(sheet, "modf", type, 1, type, {}, {});
  add_pointing(sheet, "sincos", type, 1, type, {4}, {4});
  add_pointing(sheet, "frexp", type, 1, int_type, {}, {});
  // At a pole the sign must be 0, which PoCL 3.1 does not give.
  const auto no_pole = [](const Row& row) {
    return all_finite(row) && (row[0] > 0 || row[0] != std::floor(row[0]));
  };
  add_pointing(sheet, "lgamma_r", type, 1, int_type, loose, {.defined = no_pole});
  add_pointing(sheet, "remquo", type, 2, int_type, {}, {});
  return sheet;
}

Sheet fast_math() {
  Sheet sheet{"half_ and native_ math"};
  for (const std::string prefix : {"half_", "native_"}) {
    const Promise promise{.ulps = 8192, .absolute = 1e-4, .values = tame};
    for (const char* name : {"cos", "exp", "exp2", "exp10", "log", "log2", "log10", "recip",
                             "rsqrt", "sin", "sqrt", "tan"})
      sheet.functions.push_back(uniform(prefix + name, float_type, 1, promise));
    for (const char* name : {"divide", "powr"})
      sheet.functions.push_back(uniform(prefix + name, float_type, 2, promise));
  }
  return sheet;
}

void add_selections(Sheet& sheet, Type type) {
  const Type mask = signed_type(type.bytes);
  for (const Type& chooser : {mask, unsigned_type(type.bytes)})
    add_apart(sheet, by_lanes("r = select(a, b, c)", type, {type, type, chooser}), type,
              fmt::format("r = select(a, b, ({0})(({0})c < 0))", mask.name));
  add_apart(sheet, by_lanes("r = c ? b : a", type, {type, type, mask}), type, "r = c < 0 ? b : a");
  sheet.functions.push_back(uniform("bitselect", type, 3));
}

/// True is 1 as a scalar and -1 in a vector.
void add_test(Sheet& sheet, const std::string& test, Type type, std::size_t parameters) {
  add_apart(sheet,
            by_lanes("r = " + test, signed_type(type.bytes), std::vector<Type>(parameters, type)),
            int_type, fmt::format("r = -({})", test));
}

void add_comparisons(Sheet& sheet, Type type) {
  for (const char* sign : {"==", "!=", "<", "<=", ">", ">=", "&&", "||"})
    add_test(sheet, fmt::format("a {} b", sign), type, 2);
  add_test(sheet, "!a", type, 1);
}

Sheet common_and_relational(Type type) {
  Sheet sheet{fmt::format("common and relational functions of {}", type.name)};
  auto& functions = sheet.functions;
  for (const char* name : {"max", "min"})
    functions.push_back(uniform(name, type, 2, {.any_zero = true, .defined = all_finite}, {"vs"}));
  functions.push_back(uniform(
      "clamp", type, 3,
      {.any_zero = true, .defined = [](const Row& row) { return row[1] <= row[2]; }}, {"vss"}));
  functions.push_back(uniform("step", type, 2, {}, {"sv"}));
  functions.push_back(uniform("mix", type, 3,
                              {.absolute = 1e-5,
                               .defined = [](const Row& row) { return row[2] >= 0 && row[2] <= 1; },
                               .values = tame_and_negative},
                              {"vvs"}));
  functions.push_back(uniform("smoothstep", type, 3,
                              {.absolute = 1e-5,
                               .defined = [](const Row& row) { return row[0] < row[1]; },
                               .values = tame_and_negative},
                              {"ssv"}));

  for (const char* name : {"isfinite", "isinf", "isnan", "isnormal", "signbit"})
    add_test(sheet, fmt::format("{}(a)", name), type, 1);
  for (const char* name : {"isequal", "isnotequal", "isgreater", "isgreaterequal", "isless",
                           "islessequal", "islessgreater", "isordered", "isunordered"})
    add_test(sheet, fmt::format("{}(a, b)", name), type, 2);
  add_selections(sheet, type);

  add_comparisons(sheet, type);
  for (const char sign : {'+', '-', '*', '/'})
    functions.push_back(by_lanes(fmt::format("r = a {} b", sign), type, {type, type},
                                 {sign == '/' ? 2.5 : 0}, {"vs", "sv"}));
  functions.push_back(by_lanes("r = -a", type, {type}));
  return sheet;
}

void add_integer_operators(Sheet& sheet, Type type) {
  const auto divisible = [type](const Row& row) {
    return row[1] != 0 && (row[0] != type.lowest() || row[1] != -1);
  };
  for (const char sign : {'+', '-', '*', '/', '%', '&', '|', '^'})
    sheet.functions.push_back(
        by_lanes(fmt::format("r = a {} b", sign), type, {type, type},
                 sign == '/' || sign == '%' ? Promise{.defined = divisible} : Promise{}, {"vs"}));
  for (const char* statement : {"r = -a", "r = ~a", "r = a; ++r"})
    sheet.functions.push_back(by_lanes(statement, type, {type}));
  // A narrow scalar becomes an int first, and a vector does not.
  for (const char* sign : {"<<", ">>"})
    add_apart(sheet, by_lanes(fmt::format("r = a {} b", sign), type, {type, type}, {}, {"vs"}),
              type, fmt::format("r = a {} (b & {})", sign, 8 * type.bytes - 1));
  add_comparisons(sheet, type);
}

Sheet integers(Type type) {
  Sheet sheet{fmt::format("integer functions of {}", type.name)};
  auto& functions = sheet.functions;
  const Type size = unsigned_type(type.bytes);
  functions.push_back(by_lanes("r = abs(a)", size, {type}));
  functions.push_back(by_lanes("r = abs_diff(a, b)", size, {type, type}));
  for (const char* name : {"clz", "popcount"})
    functions.push_back(uniform(name, type, 1));
  for (const char* name : {"add_sat", "sub_sat", "hadd", "rhadd", "mul_hi", "rotate"})
    functions.push_back(uniform(name, type, 2));
  for (const char* name : {"mad_hi", "mad_sat"})
    functions.push_back(uniform(name, type, 3));
  for (const char* name : {"max", "min"})
    functions.push_back(uniform(name, type, 2, {}, {"vs"}));
  functions.push_back(uniform(
      "clamp", type, 3, {.defined = [](const Row& row) { return row[1] <= row[2]; }}, {"vss"}));
  if (type.bytes < 8)
    functions.push_back(by_lanes(
        "r = upsample(a, b)",
        type == size ? unsigned_type(2 * type.bytes) : signed_type(2 * type.bytes), {type, size}));
  if (type.bytes == 4) {
    const Promise in_24_bits{.defined = [](const Row& row) {
      return std::abs(row[0]) < 0x1p23L && std::abs(row[1]) < 0x1p23L;
    }};
    functions.push_back(uniform("mul24", type, 2, in_24_bits));
    functions.push_back(uniform("mad24", type, 3, in_24_bits));
  }
  add_selections(sheet, type);
  add_integer_operators(sheet, type);
  return sheet;
}

Sheet conversions(Type to) {
  Sheet sheet{fmt::format("conversions to {}", to.name)};
  for (const Type& from : all_types()) {
    Promise fits;
    if (from.kind == Type::real && to.kind != Type::real)
      fits.defined = [to](const Row& row) {
        return row[0] >= to.lowest() && row[0] <= to.highest();
      };
    for (const char* rounding : {"", "_rte", "_rtz", "_rtp", "_rtn"}) {
      sheet.functions.push_back(
          by_lanes(fmt::format("r = convert_{}@{}(a)", to.name, rounding), to, {from}, fits));
      if (to.kind != Type::real)
        sheet.functions.push_back(
            by_lanes(fmt::format("r = convert_{}@_sat{}(a)", to.name, rounding), to, {from}));
    }
    sheet.functions.push_back({to, {from}, {{fmt::format("r = ({})a", to.name), 1, {1}}}, fits});
    if (from.bytes == to.bytes)
      sheet.functions.push_back(by_lanes(fmt::format("r = as_{}@(a)", to.name), to, {from}));
  }
  return sheet;
}

}  // namespace

std::vector<Sheet> lane_sheets() {
  std::vector<Sheet> sheets{fast_math()};
  for (const Type& type : real_types) {
    sheets.push_back(math(type));
    sheets.push_back(common_and_relational(type));
  }
  for (const Type& type : integer_types)
    sheets.push_back(integers(type));
  for (const Type& type : all_types())
    sheets.push_back(conversions(type));
  return sheets;
}

}  // namespace clsandbox::test
