#include "interleaving.hpp"

#include <algorithm>
#include <utility>

namespace clsandbox {
namespace {

/// The atomic that may come straight after the work-item's current instruction, or null.
Value coming_atomic(const oclgrind::WorkItem* item, Value executed) {
  const Value callee = defined_callee(executed);
  // After a return, the current instruction is the call.
  const std::vector<Value> next =
      callee != nullptr ? std::vector{LLVMGetFirstInstruction(LLVMGetFirstBasicBlock(callee))}
                        : successors_of(current_instruction(item));
  const auto atomic = std::find_if(next.begin(), next.end(),
                                   [](Value each) { return !atomic_operation(each).empty(); });
  return atomic == next.end() ? nullptr : *atomic;
}

std::uint32_t index_of(const oclgrind::WorkItem* item) {
  return static_cast<std::uint32_t>(item->getGlobalIndex());
}

}  // namespace

Interleaving::Interleaving(const oclgrind::Context* context, Orders orders,
                           const std::vector<Array>& arguments)
    : Plugin(context), orders_(std::move(orders)), random_(orders_.turns.seed) {
  seen_.arrays = arguments;
}

Observation Interleaving::end() {
  const auto first = std::min_element(
      overtakings_.begin(), overtakings_.end(),
      [](const auto& one, const auto& other) { return one.second.time < other.second.time; });
  if (wait_)
    seen_.faults.push_back(*wait_);
  if (first != overtakings_.end())
    seen_.faults.push_back(first->second.fault);
  return std::move(seen_);
}

void Interleaving::kernelBegin(const oclgrind::KernelInvocation* invocation) {
  // Oclgrind's own debugger changes work-items in the same way.
  invocation_ = const_cast<oclgrind::KernelInvocation*>(invocation);
  seen_.launches.push_back(shape_of(invocation));
  runners_.assign(seen_.launches.back().item_count(), {});
  code_.reset();
  changes_.clear();
  fair_ = false;
}

void Interleaving::workGroupBegin(const oclgrind::WorkGroup* group) {
  for (std::size_t i = 0; i < seen_.launches.back().group_size(); ++i) {
    const Item item = group->getWorkItem({i, group->getGroupSize()});
    runners_[index_of(item)].item = item;
  }
  if (code_)
    return;

  // Local arrays have the same addresses in every group.
  const Item item = group->getWorkItem({0, 0, 0});
  const Value kernel = LLVMGetBasicBlockParent(item->getCurrentBlock());
  code_.emplace(kernel);
  std::vector<std::pair<Value, Array>> variables = declared_arrays(kernel);
  for (unsigned i = 0; i < parameters_.size(); ++i)
    if (Array& array = seen_.arrays[parameters_[i].argument]; array.cells != 0) {
      parameters_[i].describe(array);
      variables.emplace_back(LLVMGetParam(kernel, i), array);
    }
  arrays_.clear();
  for (const auto& [variable, array] : variables)
    arrays_[{array.space == Space::local, item->getOperand(variable).getPointer()}] = array;
}

Interleaving::Cell Interleaving::cell_of(Item item, const oclgrind::Memory* memory,
                                         std::size_t address) const {
  const bool local = memory->getAddressSpace() == oclgrind::AddrSpaceLocal;
  return {local ? seen_.launches.back().group_of(index_of(item)) : nobody, address};
}

Fault Interleaving::fault_at(FaultType type, Item item, const AtomicUnderWay& atomic) const {
  const std::size_t offset = atomic.memory->extractOffset(atomic.address);
  const Array& array = arrays_.at(
      {atomic.memory->getAddressSpace() == oclgrind::AddrSpaceLocal, atomic.address - offset});
  return {.type = type,
          .launch = seen_.launches.size() - 1,
          .actor = actor_at(item, index_of(item), Touch::atomic),
          .array = array,
          .cell = static_cast<std::int64_t>(offset / array.cell_bytes())};
}

void Interleaving::memoryLoad(const oclgrind::Memory* memory, Item item, std::size_t address,
                              std::size_t) {
  if (memory->getAddressSpace() != oclgrind::AddrSpacePrivate)
    runners_[index_of(item)].looks[cell_of(item, memory, address)] = {current_instruction(item),
                                                                      seen_.instructions};
}

void Interleaving::memoryAtomicLoad(const oclgrind::Memory* memory, Item, oclgrind::AtomicOp,
                                    std::size_t address, std::size_t size) {
  if (memory->isAddressValid(address, size))
    under_way_ = {memory, address};
}

void Interleaving::log(oclgrind::MessageType type, const char* message) {
  if (type != oclgrind::ERROR || std::exchange(seen_.halted, true))
    return;
  // What the simulator cannot run proves nothing.
  if (!std::string_view(message).starts_with("OCLGRIND FATAL ERROR"))
    seen_.faults.push_back({.type = FaultType::other});
}

void Interleaving::instructionExecuted(Item item, const llvm::Instruction* instruction,
                                       const oclgrind::TypedValue& result) {
  const Value executed = as_value(instruction);
  code_->count_branch(executed);
  if (const auto atomic = std::exchange(under_way_, std::nullopt))
    finish_atomic(item, executed, *atomic, atomic->changed(result));
  seen_.halted = seen_.halted || ++seen_.instructions > orders_.instruction_limit;
  if (seen_.halted)
    end_launch();

  Runner& runner = runners_[index_of(item)];
  if (item->getState() != oclgrind::WorkItem::READY) {
    runner.finished = item->getState() == oclgrind::WorkItem::FINISHED;
    runner.retries = {};
    progressed_at_ = seen_.instructions;
    // Oclgrind must be left to pass the barrier, or to end the group.
    if (item->getWorkGroup()->getNextWorkItem() != nullptr)
      pass_turn();
  } else if (const Value atomic = coming_atomic(item, executed);
             atomic != nullptr && (fair_ || runner.retries.count() < orders_.turns.retries)) {
    runner.wakes = ++turn_ + delay_before(atomic);
    pass_turn();
  }
}

std::uint64_t Interleaving::delay_before(Value atomic) {
  constexpr unsigned longest = 14;
  if (fair_)
    return 0;
  if (orders_.turns.seed != 0)
    return std::uint64_t{1} << random_() % longest;
  // Groups meet only in global memory, so each waits there for the others.
  const unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetOperand(atomic, 0)));
  return space == oclgrind::AddrSpaceLocal ? 0 : std::uint64_t{1} << longest;
}

void Interleaving::pass_turn() {
  const auto next = std::min_element(
      runners_.begin(), runners_.end(), [](const Runner& one, const Runner& other) {
        return one.can_run() && (!other.can_run() || one.wakes < other.wakes);
      });
  turn_ = std::max(turn_, next->wakes);
  const auto id = seen_.launches.back().global_id(next - runners_.begin());
  invocation_->switchWorkItem({id[0], id[1], id[2]});
}

void Interleaving::finish_atomic(Item item, Value call, const AtomicUnderWay& atomic,
                                 bool changed) {
  Runner& runner = runners_[index_of(item)];
  const Cell cell = cell_of(item, atomic.memory, atomic.address);
  note_overtaking(item, call, atomic, changed);
  if (LLVMGetFirstUse(call) != nullptr)
    runner.looks[cell] = {call, seen_.instructions};
  if (changed) {
    changes_[cell] = {actor_at(item, index_of(item), Touch::atomic), seen_.instructions};
    progressed_at_ = seen_.instructions;
  }

  runner.retries.note(call, atomic.address, changed, seen_.instructions);
  if (runner.retries.count() == orders_.turns.retries) {
    // From here on it runs alone, to see whether it can get on by itself.
    code_->forget_turns();
    progressed_at_ = fair_ ? progressed_at_ : seen_.instructions;
  }
  if (runner.retries.count() >= orders_.turns.retries &&
      seen_.instructions - progressed_at_ > orders_.patience)
    note_waiting(item, atomic);
}

void Interleaving::note_overtaking(Item item, Value call, const AtomicUnderWay& atomic,
                                   bool changed) {
  const Cell cell = cell_of(item, atomic.memory, atomic.address);
  const std::pair key(index_of(item), cell);
  // To be overtaken does no harm if one tries again.
  if (const auto earlier = overtakings_.find(key);
      earlier != overtakings_.end() && earlier->second.atomic == call)
    overtakings_.erase(earlier);

  const auto& looks = runners_[index_of(item)].looks;
  const auto look = looks.find(cell);
  const auto change = changes_.find(cell);
  if (look == looks.end() || change == changes_.end() || change->second.time <= look->second.time ||
      change->second.actor.item == index_of(item))
    return;
  const bool compares = atomic_operation(call) == "cmpxchg";
  if (compares ? changed : look->second.instruction == call)
    return;
  Fault fault = fault_at(FaultType::overtaken, item, atomic);
  fault.other = change->second.actor;
  fault.second = line_of(look->second.instruction);
  fault.number = compares ? 1 : 0;
  overtakings_.try_emplace(key, Overtaking{call, seen_.instructions, std::move(fault)});
}

void Interleaving::note_waiting(Item item, const AtomicUnderWay& atomic) {
  Fault fault = fault_at(FaultType::waits, item, atomic);
  const Change& change = changes_[cell_of(item, atomic.memory, atomic.address)];
  fault.other = change.actor;
  if (fair_) {
    if (std::any_of(runners_.begin(), runners_.end(),
                    [](const Runner& each) { return each.can_run() && each.retries.count() == 0; }))
      return;
    fault.number = static_cast<std::int64_t>(Wait::for_nobody);
    wait_ = fault;
    seen_.halted = true;
    return;
  }

  // In lock step, a work-item that has left a loop stands still until its neighbours leave it too.
  if (const Runner* holder = change.actor.item == nobody ? nullptr : &runners_[change.actor.item];
      holder != nullptr && holder->can_run() &&
      holder->item->getWorkGroup() == item->getWorkGroup() &&
      !code_->is_in_turning_loop(places_of(holder->item))) {
    fault.number = static_cast<std::int64_t>(Wait::in_lock_step);
    wait_ = fault;
  }
  fair_ = true;
  progressed_at_ = seen_.instructions;
  for (Runner& each : runners_)
    each.wakes = 0;
}

}  // namespace clsandbox
