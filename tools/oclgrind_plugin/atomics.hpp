#pragma once

#include <optional>

#include "simulator.hpp"

namespace clsandbox {

/// Such as "add" or "cmpxchg" if the instruction calls an atomic function; else nothing.
std::string_view atomic_operation(Value instruction);

/// Whether the operation checks the cell for itself before it changes it, as cmpxchg and min do. A
/// plain read that leads up to one is only a guess, and may be out of date.
bool checks_for_itself(std::string_view operation);

/// Whether the work-item can go on from its current instruction, without a barrier, to such an
/// operation in this address space.
class Guesses {
 public:
  bool is_guess(const oclgrind::WorkItem* item, unsigned space);

 private:
  bool leads_to_check(Value start, unsigned space);

  std::map<std::pair<Value, unsigned>, bool> known_;
};

/// An atomic that has been called, and has not returned yet.
struct AtomicUnderWay {
  const oclgrind::Memory* memory = nullptr;
  std::size_t address = 0;

  /// An atomic returns what the cell held before.
  bool changed(const oclgrind::TypedValue& result) const {
    return std::memcmp(memory->getPointer(address), result.data, result.size) != 0;
  }
};

/// Notices a work-item that repeats its atomics and changes nothing with them.
class Retries {
 public:
  /// `now` counts instructions.
  void note(Value atomic, std::size_t address, bool changed, std::uint64_t now);

  /// How many atomics in a row have been such repeats.
  std::uint64_t count() const { return count_; }
  /// For how many instructions that has gone on.
  std::uint64_t duration(std::uint64_t now) const { return count_ == 0 ? 0 : now - since_; }

 private:
  std::set<std::pair<Value, std::size_t>> tried_;
  std::uint64_t count_ = 0, since_ = 0;
};

}  // namespace clsandbox
