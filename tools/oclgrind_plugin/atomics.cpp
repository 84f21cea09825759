#include "atomics.hpp"

#include <algorithm>

#include "kernel_code.hpp"

namespace clsandbox {

std::string_view atomic_operation(Value instruction) {
  const std::string_view name = built_in_name(instruction);
  return name.starts_with("atomic_") || name.starts_with("atom_") ? name.substr(name.find('_') + 1)
                                                                  : "";
}

bool checks_for_itself(std::string_view operation) {
  return operation == "cmpxchg" || operation == "min" || operation == "max" || operation == "and" ||
         operation == "or";
}

bool Guesses::is_guess(const oclgrind::WorkItem* item, unsigned space) {
  const std::vector<Value> places = places_of(item);
  return std::any_of(places.begin(), places.end(), [&](Value place) {
    return leads_to_check(LLVMGetNextInstruction(place), space);
  });
}

bool Guesses::leads_to_check(Value start, unsigned space) {
  if (const auto known = known_.find({start, space}); known != known_.end())
    return known->second;
  const auto is_check = [&](Value each) {
    if (const Value callee = defined_callee(each))
      return leads_to_check(LLVMGetFirstInstruction(LLVMGetFirstBasicBlock(callee)), space);
    return checks_for_itself(atomic_operation(each)) &&
           LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetOperand(each, 0))) == space;
  };
  const bool found =
      flows_to(start, is_check, [](Value each) { return built_in_name(each) == "barrier"; });
  return known_[{start, space}] = found;
}

void Retries::note(Value atomic, std::size_t address, bool changed, std::uint64_t now) {
  if (changed)
    tried_.clear();
  if (changed || tried_.emplace(atomic, address).second)
    count_ = 0;
  else if (count_++ == 0)
    since_ = now;
}

}  // namespace clsandbox
