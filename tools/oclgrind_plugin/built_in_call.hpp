#pragma once

#include <algorithm>

#include "simulator.hpp"

namespace clsandbox {

using oclgrind::TypedValue;

/// Holds every value of every integer type of OpenCL C.
using Wide = __int128;

/// A work-item does not tell its context. Oclgrind runs one launch at a time.
inline const oclgrind::Context* launching_context = nullptr;

/// A call of a built-in function.
struct BuiltInCall {
  oclgrind::WorkItem* item;
  const llvm::CallInst* instruction;
  const std::string& name;
  const std::string& overload;  ///< The mangled parameters, such as "Dv4_ii".
  TypedValue& result;
  const oclgrind::BuiltinFunction& original;

  void run_original(TypedValue& into) const {
    original.func(item, instruction, name, overload, into, original.op);
  }
  void run_original() const { run_original(result); }

  Value argument(unsigned place) const {
    return LLVMGetOperand(reinterpret_cast<Value>(instruction), place);
  }
  TypedValue operand(unsigned place) const { return item->getOperand(argument(place)); }

  /// Whether the first parameter's scalars are mangled as one of these letters.
  bool takes(std::string_view letters) const {
    const std::size_t letter = overload.starts_with("Dv") ? overload.find('_') + 1 : 0;
    return letters.find(overload[letter]) != std::string_view::npos;
  }
  bool takes_reals() const { return takes("fd"); }
  bool takes_signed() const { return takes("acsil"); }

  // A scalar beside a vector stands for each lane.
  double real(unsigned place, unsigned lane) const {
    const TypedValue value = operand(place);
    return value.getFloat(lane % value.num);
  }
  Wide integer(unsigned place, unsigned lane) const {
    const TypedValue value = operand(place);
    return takes_signed() || takes_reals() ? Wide{value.getSInt(lane % value.num)}
                                           : Wide{value.getUInt(lane % value.num)};
  }

  /// Calls `lane_value` for each lane of the result. An integer that does not fit wraps.
  template <typename Function>
  void give(Function lane_value) const {
    for (unsigned lane = 0; lane < result.num; ++lane)
      if constexpr (std::is_floating_point_v<decltype(lane_value(lane))>)
        result.setFloat(lane_value(lane), lane);
      else
        result.setUInt(static_cast<std::uint64_t>(lane_value(lane)), lane);
  }

  Wide saturated(Wide number, bool is_signed) const {
    const Wide span = Wide{1} << (8 * result.size - (is_signed ? 1 : 0));
    return std::clamp(number, is_signed ? -span : 0, span - 1);
  }

  /// Stores one lane through an argument that points to ints.
  void store(unsigned place, unsigned lane, std::int32_t number) const {
    const unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(argument(place)));
    oclgrind::Memory* memory = space == oclgrind::AddrSpacePrivate ? item->getPrivateMemory()
                               : space == oclgrind::AddrSpaceLocal
                                   ? item->getWorkGroup()->getLocalMemory()
                                   : launching_context->getGlobalMemory();
    memory->store(reinterpret_cast<const unsigned char*>(&number),
                  operand(place).getPointer() + lane * sizeof number, sizeof number);
  }
};

}  // namespace clsandbox
