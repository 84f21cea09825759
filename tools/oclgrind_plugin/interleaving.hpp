#pragma once

#include <optional>
#include <random>

#include "atomics.hpp"
#include "kernel_code.hpp"
#include "simulator/observation.hpp"

namespace clsandbox {

/// Runs all the work-items of a launch at once, and lets them take turns between their atomics.
/// Nothing else needs turns, because Watch has shown by then that plain accesses do not race.
///
/// It reports a work-item that waits in vain and, in case the result is wrong, one that another has
/// overtaken. A run that is halted without a fault has only run out of instructions.
class Interleaving : public oclgrind::Plugin, public CaseRun {
 public:
  using Item = const oclgrind::WorkItem*;

  Interleaving(const oclgrind::Context* context, Orders orders,
               const std::vector<Array>& arguments);

  void bind(const std::vector<BoundParameter>& parameters) override { parameters_ = parameters; }
  bool halted() const override { return seen_.halted; }
  Observation end() override;

  bool isThreadSafe() const override { return false; }
  void kernelBegin(const oclgrind::KernelInvocation* invocation) override;
  void workGroupBegin(const oclgrind::WorkGroup* group) override;
  void instructionExecuted(Item item, const llvm::Instruction* instruction,
                           const oclgrind::TypedValue& result) override;
  using Plugin::memoryLoad;
  void memoryLoad(const oclgrind::Memory* memory, Item item, std::size_t address,
                  std::size_t size) override;
  void memoryAtomicLoad(const oclgrind::Memory* memory, Item item, oclgrind::AtomicOp operation,
                        std::size_t address, std::size_t size) override;
  void log(oclgrind::MessageType type, const char* message) override;

 private:
  /// The group, or `nobody` for global memory, and the address.
  using Cell = std::pair<std::uint32_t, std::size_t>;

  struct Change {
    Actor actor;
    std::uint64_t time = 0;
  };

  /// When a work-item last learnt what a cell holds.
  struct Look {
    Value instruction = nullptr;
    std::uint64_t time = 0;
  };

  struct Runner {
    Item item = nullptr;  ///< Null until its group begins.
    bool finished = false;
    std::uint64_t wakes = 0;  ///< The earliest takes the next turn.
    Retries retries;
    std::map<Cell, Look> looks;

    bool can_run() const {
      return !finished && (item == nullptr || item->getState() == oclgrind::WorkItem::READY);
    }
  };

  struct Overtaking {
    Value atomic = nullptr;
    std::uint64_t time = 0;
    Fault fault;
  };

  Cell cell_of(Item item, const oclgrind::Memory* memory, std::size_t address) const;
  Fault fault_at(FaultType type, Item item, const AtomicUnderWay& atomic) const;
  void finish_atomic(Item item, Value call, const AtomicUnderWay& atomic, bool changed);
  void note_overtaking(Item item, Value call, const AtomicUnderWay& atomic, bool changed);
  void note_waiting(Item item, const AtomicUnderWay& atomic);
  std::uint64_t delay_before(Value atomic);
  void pass_turn();

  Orders orders_;
  Observation seen_;
  std::vector<BoundParameter> parameters_;
  std::minstd_rand random_;
  std::map<std::pair<std::uint32_t, Cell>, Overtaking> overtakings_;  ///< By work-item.
  std::optional<Fault> wait_;

  // Of the current launch.
  oclgrind::KernelInvocation* invocation_ = nullptr;
  std::optional<KernelCode> code_;
  std::map<std::pair<bool, std::size_t>, Array> arrays_;  ///< By "is local", and address.
  std::vector<Runner> runners_;
  std::map<Cell, Change> changes_;
  std::uint64_t turn_ = 0, progressed_at_ = 0;
  bool fair_ = false;  ///< Once a work-item waits, all take turns at every atomic.
  std::optional<AtomicUnderWay> under_way_;
};

}  // namespace clsandbox
