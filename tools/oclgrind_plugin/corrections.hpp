#pragma once

#include "simulator.hpp"

namespace clsandbox {

/// Mends what Oclgrind miscomputes. Its table of built-in functions is changed, and not the source,
/// so lines, compiler messages and counts stay as they are. tests/simulator finds such faults.
class Corrections : public oclgrind::Plugin {
 public:
  explicit Corrections(const oclgrind::Context* context);

  bool isThreadSafe() const override { return false; }
  void kernelBegin(const oclgrind::KernelInvocation* invocation) override;
  void instructionExecuted(const oclgrind::WorkItem* item, const llvm::Instruction* instruction,
                           const oclgrind::TypedValue& result) override;
};

}  // namespace clsandbox
