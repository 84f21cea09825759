#include "races.hpp"

#include <utility>

namespace clsandbox {

void Races::begin_group() {
  group_began_ = local_fenced_ = global_fenced_ = ++phase_;
}

void Races::barrier(int line, bool local_fence, bool global_fence) {
  ++phase_;
  barrier_line_ = line;
  if (local_fence)
    local_fenced_ = phase_;
  if (global_fence)
    global_fenced_ = phase_;
}

void Races::access(const Access& access, bool changes) {
  if (put_off_ && put_off_->array == access.array && put_off_->offset == access.offset)
    put_off_->updates = access.actor.touch == Touch::write;
  settle();
  if (access.actor.touch == Touch::read)
    put_off_ = access;
  else
    judge(access, changes);
}

void Races::settle() {
  if (put_off_)
    judge(*put_off_, false);
  put_off_.reset();
}

std::vector<Races::Race> Races::take() {
  return std::exchange(found_, {});
}

const Races::Stamp* Races::conflict(const Visitors& visitors, const Access& access) const {
  const std::uint64_t fenced = access.local ? local_fenced_ : global_fenced_;
  const auto tolerated = [&](const Stamp& stamp) { return stamp.tolerant && access.tolerant; };
  for (const Stamp* stamp : {&visitors.latest, &visitors.latest_other})
    if (stamp->phase >= fenced && stamp->actor.item != access.actor.item && !tolerated(*stamp))
      return stamp;
  const bool other_group = visitors.first.phase != 0 && visitors.first.phase < group_began_;
  return other_group && !access.local && !tolerated(visitors.first) ? &visitors.first : nullptr;
}

void Races::judge(const Access& access, bool changes) {
  const Touch touch = access.actor.touch;
  const Stamp* other = nullptr;
  Stamp culprit;
  for (std::size_t i = 0; i < access.size; ++i) {
    auto& byte = bytes_[access.array << 40U | (access.offset + i)];
    const auto& [readers, writers, atomics] = byte;
    // Reading back one's own store adds no conflict to those of the store.
    if (touch == Touch::read && writers.latest.phase == phase_ &&
        writers.latest.actor.item == access.actor.item)
      continue;

    if (other == nullptr) {
      if (touch != Touch::write || changes)
        other = conflict(writers, access);
      if (other == nullptr && touch != Touch::atomic)
        other = conflict(atomics, access);
      if (other == nullptr && touch != Touch::read)
        other = conflict(readers, access);
      if (other != nullptr)
        culprit = *other;
    }

    Visitors& visitors = byte[static_cast<std::size_t>(touch)];
    if (visitors.latest.actor.item != access.actor.item)
      visitors.latest_other = visitors.latest;
    visitors.latest = {access.actor, phase_, access.tolerant};
    if (visitors.first.phase == 0)
      visitors.first = visitors.latest;
  }
  if (other == nullptr)
    return;
  Separation separation = Separation::nothing;
  if (culprit.phase < group_began_)
    separation = Separation::other_group;
  else if (culprit.phase < phase_)
    separation = Separation::barrier_without_fence;
  found_.push_back({access, culprit.actor, separation, barrier_line_});
}

}  // namespace clsandbox
