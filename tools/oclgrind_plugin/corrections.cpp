#include "corrections.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "built_in_call.hpp"

namespace clsandbox {
namespace {

using Call = const BuiltInCall&;

// Oclgrind reads past the scalar in min(int4, int), max, clamp and ldexp.

void minimum(Call call) {
  if (call.takes_reals())
    return call.run_original();
  call.give([&](unsigned i) { return std::min(call.integer(0, i), call.integer(1, i)); });
}

void maximum(Call call) {
  if (call.takes_reals())
    return call.run_original();
  call.give([&](unsigned i) { return std::max(call.integer(0, i), call.integer(1, i)); });
}

void clamped(Call call) {
  if (call.takes_reals())
    return call.give([&](unsigned i) {
      return std::fmin(std::fmax(call.real(0, i), call.real(1, i)), call.real(2, i));
    });
  call.give([&](unsigned i) {
    return std::min(std::max(call.integer(0, i), call.integer(1, i)), call.integer(2, i));
  });
}

void scaled(Call call) {
  call.give([&](unsigned i) {
    return std::ldexp(call.real(0, i), static_cast<int>(call.integer(1, i)));
  });
}

// It misjudges the overflow of a long.

void saturated_sum(Call call) {
  call.give([&](unsigned i) {
    return call.saturated(call.integer(0, i) + call.integer(1, i), call.takes_signed());
  });
}

void saturated_difference(Call call) {
  call.give([&](unsigned i) {
    return call.saturated(call.integer(0, i) - call.integer(1, i), call.takes_signed());
  });
}

void saturated_product(Call call) {
  if (!call.takes_signed())
    return call.run_original();
  call.give([&](unsigned i) {
    return call.saturated(call.integer(0, i) * call.integer(1, i) + call.integer(2, i), true);
  });
}

// It takes floats through doubles, which have other bits and no such small numbers.

void bits_selected(Call call) {
  call.give([&](unsigned i) {
    const Wide mask = call.integer(2, i);
    return (call.integer(0, i) & ~mask) | (call.integer(1, i) & mask);
  });
}

void selected(Call call) {
  call.give([&](unsigned i) {
    const std::int64_t test = call.operand(2).getSInt(i);
    return call.integer((call.result.num == 1 ? test != 0 : test < 0) ? 1 : 0, i);
  });
}

void is_normal(Call call) {
  call.give([&](unsigned i) {
    const double x = call.real(0, i);
    const bool normal = call.takes("f") ? std::isnormal(static_cast<float>(x)) : std::isnormal(x);
    return (normal ? 1 : 0) * (call.result.num == 1 ? 1 : -1);
  });
}

/// It rounds twice, first to a double.
void round_longs_once(const TypedValue& longs, TypedValue floats) {
  if (longs.size == 8 && floats.size == 4)
    for (unsigned i = 0; i < floats.num; ++i)
      floats.setFloat(static_cast<float>(longs.getSInt(i)), i);
}

void to_float(Call call) {
  call.run_original();
  if (call.takes_signed() &&
      (call.name.ends_with("_rte") || call.name.find("_rt") == call.name.npos))
    round_longs_once(call.operand(0), call.result);
}

/// It rounds negative numbers the wrong way, and does not saturate NaN to 0.
void to_integer(Call call) {
  if (!call.takes_reals())
    return call.run_original();
  call.give([&](unsigned i) {
    const double x = call.real(0, i);
    const double rounded = call.name.ends_with("_rte")   ? std::rint(x)
                           : call.name.ends_with("_rtp") ? std::ceil(x)
                           : call.name.ends_with("_rtn") ? std::floor(x)
                                                         : x;
    const Wide whole = std::isnan(x) ? 0 : static_cast<Wide>(std::clamp(rounded, -1e30, 1e30));
    return call.name.find("_sat") == call.name.npos
               ? whole
               : call.saturated(whole, !call.name.starts_with("convert_u"));
  });
}

// It multiplies by pi before it drops the whole turns.

double sine_of_half_turns(double x) {
  const double turn = std::remainder(x, 2);
  const double near_zero = std::abs(turn) > 0.5 ? std::copysign(1, turn) - turn : turn;
  return near_zero == 0 ? std::copysign(0, x) : std::sin(std::numbers::pi * near_zero);
}

double cosine_of_half_turns(double x) {
  return sine_of_half_turns(0.5 - std::abs(std::remainder(x, 2)));
}

double tangent_of_half_turns(double x) {
  return sine_of_half_turns(x) / cosine_of_half_turns(x);
}

// The specification prescribes these results for zeros, infinities and poles.

double sign_of(double x) {
  return std::isnan(x) ? 0 : std::copysign(x == 0 ? 0 : 1, x);
}

template <double (*Function)(double)>
void each_lane(Call call) {
  call.give([&](unsigned i) { return Function(call.real(0, i)); });
}

void fraction(Call call) {
  call.run_original();
  call.give([&](unsigned i) {
    const double x = call.real(0, i);
    return x == 0 || std::isinf(x) ? std::copysign(0, x) : call.result.getFloat(i);
  });
}

void log_gamma(Call call) {
  call.give([&](unsigned i) {
    const double x = call.real(0, i);
    const bool pole = x <= 0 && x == std::floor(x);
    call.store(1, i, pole ? 0 : x < 0 && std::fmod(std::floor(x), 2) != 0 ? -1 : 1);
    return std::lgamma(x);
  });
}

/// C gives three bits of the quotient, and OpenCL C seven.
void remainder_and_quotient(Call call) {
  call.give([&](unsigned i) {
    const double x = call.real(0, i);
    const double y = call.real(1, i);
    const double step = std::abs(y);
    const double rest = std::fmod(std::abs(x), 128 * step);
    const double steps = std::round(rest / step - std::remainder(rest, step) / step);
    const int low_bits = std::isnan(steps) ? 0 : static_cast<int>(steps) % 128;
    call.store(2, i, std::signbit(x) == std::signbit(y) ? low_bits : -low_bits);
    return std::remainder(x, y);
  });
}

/// It writes a fourth lane beyond a float3.
void cross_product(Call call) {
  std::array<double, 4> room{};
  TypedValue four{call.result.size, 4, reinterpret_cast<unsigned char*>(room.data())};
  call.run_original(four);
  call.give([&](unsigned i) { return four.getFloat(i); });
}

/// The length of a vector of doubles may overflow.
void unit_vector(Call call) {
  call.run_original();
  long double length = 0;
  for (unsigned i = 0; i < call.result.num; ++i)
    length = std::hypot(length, static_cast<long double>(call.real(0, i)));
  if (std::isnormal(length))
    call.give([&](unsigned i) { return static_cast<double>(call.real(0, i) / length); });
}

/// 21.10 gives 0 for a dimension beyond the third.
void size_in_dimension(Call call) {
  call.run_original();
  call.give([&](unsigned) { return std::max<std::uint64_t>(call.result.getUInt(), 1); });
}

/// It returns nothing, and ignores the h and hh of a scalar. So it is lent narrowed operands.
void printed(Call call) {
  const oclgrind::Memory* memory = launching_context->getGlobalMemory();
  std::string format;
  for (std::size_t at = call.operand(0).getPointer(); memory->isAddressValid(at); ++at)
    format += *static_cast<const char*>(memory->getPointer(at));
  const unsigned given = LLVMGetNumOperands(reinterpret_cast<Value>(call.instruction)) - 1;
  std::vector<std::pair<TypedValue, std::uint64_t>> lent;
  std::size_t end = 0;
  for (unsigned place = 1; place < given;) {
    const std::size_t start = format.find('%', end);
    end = start == format.npos ? start : format.find_first_of("%diouxXfFeEgGaAcsp", start + 1);
    if (end == format.npos)
      break;
    const std::string conversion = format.substr(start, ++end - start);
    if (conversion.back() == '%')
      continue;
    TypedValue value = call.operand(place++);
    const auto halvings = std::count(conversion.begin(), conversion.end(), 'h');
    if (value.num != 1 || value.size != 4 || halvings < 1 || halvings > 2)
      continue;
    lent.emplace_back(value, value.getUInt());
    const std::int64_t span = halvings == 1 ? 65536 : 256;
    const std::int64_t low = value.getSInt() & (span - 1);
    const bool is_signed = conversion.back() == 'd' || conversion.back() == 'i';
    value.setSInt(is_signed && low >= span / 2 ? low - span : low);
  }
  call.run_original();
  for (; !lent.empty(); lent.pop_back())
    lent.back().first.setUInt(lent.back().second);
  call.give([](unsigned) { return 0; });
}

/// It filters half a texel off under CLK_ADDRESS_NONE, and its coordinates overflow an int. So it
/// is lent operands that mean the same.
void image_read(Call call) {
  if (LLVMGetNumOperands(reinterpret_cast<Value>(call.instruction)) != 4)
    return call.run_original();
  TypedValue sampler = call.operand(1);
  TypedValue place = call.operand(2);
  const std::vector<unsigned char> given_place(place.data, place.data + place.size * place.num);
  const auto given_sampler = reinterpret_cast<Value>(sampler.getPointer());
  const std::uint64_t flags = LLVMConstIntGetZExtValue(given_sampler);
  if ((flags & CLK_ADDRESS_MASK) == CLK_ADDRESS_NONE && (flags & CLK_FILTER_LINEAR) != 0)
    sampler.setPointer(reinterpret_cast<std::size_t>(
        LLVMConstInt(LLVMTypeOf(given_sampler), flags | CLK_ADDRESS_CLAMP_TO_EDGE, 0)));
  if ((flags & CLK_ADDRESS_MASK) == CLK_ADDRESS_CLAMP_TO_EDGE ||
      (flags & CLK_ADDRESS_MASK) == CLK_ADDRESS_CLAMP) {
    const double far = (flags & CLK_NORMALIZED_COORDS_TRUE) != 0 ? 4096 : 1 << 30;
    for (unsigned i = 0; i < place.num; ++i)
      if (call.overload.ends_with('f'))
        place.setFloat(std::clamp(place.getFloat(i), -far, far), i);
      else
        place.setSInt(std::min(place.getSInt(i), std::int64_t{1} << 30), i);
  }
  call.run_original();
  sampler.setPointer(reinterpret_cast<std::size_t>(given_sampler));
  std::copy(given_place.begin(), given_place.end(), place.data);
}

/// One changed entry of Oclgrind's tables. It is put back when Oclgrind unloads the plugin.
class Replacement {
 public:
  Replacement(oclgrind::BuiltinFunction& entry, void (*correction)(Call))
      : entry_(entry), original_(std::exchange(entry, {run, this})), correction_(correction) {}
  ~Replacement() { entry_ = original_; }
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;

 private:
  static void run(oclgrind::WorkItem* item, const llvm::CallInst* instruction,
                  const std::string& name, const std::string& overload, TypedValue& result,
                  void* self) {
    const auto& replacement = *static_cast<const Replacement*>(self);
    replacement.correction_({item, instruction, name, overload, result, replacement.original_});
  }

  oclgrind::BuiltinFunction& entry_;
  oclgrind::BuiltinFunction original_;
  void (*correction_)(Call);
};

std::list<Replacement> replace_built_ins() {
  // The conversions go by how their names start.
  const std::map<std::string, void (*)(Call)> corrections{
      {"min", minimum},
      {"max", maximum},
      {"clamp", clamped},
      {"ldexp", scaled},
      {"add_sat", saturated_sum},
      {"sub_sat", saturated_difference},
      {"mad_sat", saturated_product},
      {"bitselect", bits_selected},
      {"select", selected},
      {"isnormal", is_normal},
      {"convert_float", to_float},
      {"convert_u", to_integer},
      {"convert_", to_integer},
      {"sinpi", each_lane<sine_of_half_turns>},
      {"cospi", each_lane<cosine_of_half_turns>},
      {"tanpi", each_lane<tangent_of_half_turns>},
      {"sign", each_lane<sign_of>},
      {"fract", fraction},
      {"lgamma_r", log_gamma},
      {"remquo", remainder_and_quotient},
      {"cross", cross_product},
      {"normalize", unit_vector},
      {"get_global_size", size_in_dimension},
      {"get_local_size", size_in_dimension},
      {"get_num_groups", size_in_dimension},
      {"printf", printed},
      {"read_imagef", image_read},
      {"read_imagei", image_read},
      {"read_imageui", image_read}};
  std::list<Replacement> replacements;
  const auto replace_in = [&](auto& table) {
    for (auto& [name, entry] : table)
      if (const auto correction = corrections.find(name); correction != corrections.end())
        replacements.emplace_back(entry, correction->second);
  };
  replace_in(oclgrind::workItemBuiltins);
  replace_in(oclgrind::workItemPrefixBuiltins);
  return replacements;
}

}  // namespace

Corrections::Corrections(const oclgrind::Context* context) : Plugin(context) {
  // All contexts share the tables.
  static const std::list<Replacement> replacements = replace_built_ins();
}

void Corrections::kernelBegin(const oclgrind::KernelInvocation*) {
  launching_context = m_context;
}

void Corrections::instructionExecuted(const oclgrind::WorkItem* item,
                                      const llvm::Instruction* instruction,
                                      const oclgrind::TypedValue& result) {
  if (LLVMGetInstructionOpcode(as_value(instruction)) == op_signed_to_real)
    round_longs_once(item->getOperand(LLVMGetOperand(as_value(instruction), 0)), result);
}

}  // namespace clsandbox
