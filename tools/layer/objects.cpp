#include "objects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace clsandbox::layer {
namespace {

struct KindWords {
  const char* noun;
  const char* release;  ///< Null for what the program does not own.
};

KindWords words_for(ObjectKind kind) {
  constexpr std::array<KindWords, 10> words{{{"platform", nullptr},
                                             {"device", nullptr},
                                             {"context", "clReleaseContext"},
                                             {"queue", "clReleaseCommandQueue"},
                                             {"buffer", "clReleaseMemObject"},
                                             {"image", "clReleaseMemObject"},
                                             {"sampler", "clReleaseSampler"},
                                             {"program", "clReleaseProgram"},
                                             {"kernel", "clReleaseKernel"},
                                             {"event", "clReleaseEvent"}}};
  return words.at(static_cast<std::size_t>(kind));
}

Mistake never_released_mistake(std::vector<const Object*> held) {
  constexpr std::size_t most_named = 4;
  std::sort(held.begin(), held.end(),
            [](const Object* a, const Object* b) { return a->made_in < b->made_in; });
  std::string names;
  std::uint64_t bytes = 0;
  for (std::size_t i = 0; i < held.size(); ++i) {
    if (const auto* memory = std::get_if<Memory>(&held[i]->details))
      bytes += memory->bytes;
    if (i < most_named)
      names.append(i == 0 ? "" : i + 1 == held.size() ? " and " : ", ").append(held[i]->name);
  }
  if (held.size() > most_named)
    names += fmt::format(" and {} more", held.size() - most_named);
  if (bytes != 0)
    names += fmt::format(" ({})", byte_count_text(bytes));
  const Object& first = *held.front();
  return {.kind = MistakeKind::never_released,
          .call = first.made_in,
          .function = first.made_by,
          .message = fmt::format(
              "The program ended without releasing {}. Each {} needs one {} when you have finished "
              "with it, and one more for each retain; in a loop, a leak fills the memory.",
              names, words_for(first.kind).noun, words_for(first.kind).release),
          .callers = first.callers};
}

}  // namespace

Object& Objects::add(const void* handle, ObjectKind kind, const void* parent) {
  const std::uint64_t number = ++made_.at(static_cast<std::size_t>(kind));
  Object* known_parent = parent == handle ? nullptr : find(parent);
  if (known_parent != nullptr)
    ++known_parent->children;
  return by_handle_[handle] = {
             .kind = kind,
             .name = std::string(words_for(kind).noun).append(" ").append(std::to_string(number)),
             .parent = known_parent != nullptr ? parent : nullptr};
}

void Objects::forget_if_dead(const void* handle) {
  const Object* object = find(handle);
  if (object == nullptr || object->references != 0 || object->children != 0)
    return;
  const void* parent = object->parent;
  by_handle_.erase(handle);
  if (Object* known_parent = find(parent)) {
    --known_parent->children;
    forget_if_dead(parent);
  }
}

Object* Objects::find(const void* handle) {
  const auto found = by_handle_.find(handle);
  return found == by_handle_.end() ? nullptr : &found->second;
}

std::string Objects::name(const void* handle) {
  if (handle == nullptr)
    return "NULL";
  const Object* object = find(handle);
  return object != nullptr ? object->name : fmt::format("{}", handle);
}

std::vector<cl_command_queue> Objects::queues() const {
  std::vector<cl_command_queue> queues;
  for (const auto& [handle, object] : by_handle_)
    if (object.kind == ObjectKind::queue)
      queues.push_back(static_cast<cl_command_queue>(const_cast<void*>(handle)));
  return queues;
}

bool Objects::can_await(std::uint64_t call) const {
  const auto among = [&](const CallNumbers& calls) {
    return std::binary_search(calls.begin(), calls.end(), call);
  };
  return std::any_of(by_handle_.begin(), by_handle_.end(), [&](const auto& entry) {
    const auto* queue = std::get_if<Queue>(&entry.second.details);
    const auto* event = std::get_if<Event>(&entry.second.details);
    return (queue != nullptr && among(queue->enqueued)) ||
           (event != nullptr && (entry.second.made_in == call || among(event->follows)));
  });
}

std::vector<Mistake> Objects::never_released() const {
  std::map<ObjectKind, std::vector<const Object*>> held;
  for (const auto& entry : by_handle_)
    if (words_for(entry.second.kind).release != nullptr && entry.second.references != 0)
      held[entry.second.kind].push_back(&entry.second);
  std::vector<Mistake> mistakes;
  mistakes.reserve(held.size());
  for (const auto& entry : held)
    mistakes.push_back(never_released_mistake(entry.second));
  return mistakes;
}

}  // namespace clsandbox::layer
