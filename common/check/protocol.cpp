#include "check/protocol.hpp"

#include <cstring>
#include <stdexcept>
#include <tuple>
#include <type_traits>

namespace clsandbox {
namespace {

// Trivially copyable types need no list.
auto fields(BufferArgument& it) {
  return std::tie(it.type, it.role, it.count, it.columns, it.contents);
}
auto fields(ImageArgument& it) {
  return std::tie(it.type, it.role, it.width, it.height, it.contents);
}
auto fields(ValueArgument& it) {
  return std::tie(it.type, it.bytes);
}
auto fields(Argument& it) {
  return std::tie(it.name, it.what);
}
auto fields(Launch& it) {
  return std::tie(it.kernel, it.items, it.group, it.arguments);
}
auto fields(Parameter& it) {
  return std::tie(it.qualifier, it.type, it.pointer, it.name);
}
auto fields(Signature& it) {
  return std::tie(it.kernel, it.parameters, it.required_group);
}
auto fields(Array& it) {
  return std::tie(it.name, it.space, it.role, it.type, it.cells, it.columns, it.lanes,
                  it.is_argument);
}
auto fields(Fault& it) {
  return std::tie(it.type, it.launch, it.actor, it.other, it.array, it.cell, it.second, it.number,
                  it.text, it.updates);
}
auto fields(TracedAccess& it) {
  return std::tie(it.actor, it.launch, it.group, it.barriers, it.array, it.cell, it.values,
                  it.sources);
}
auto fields(Orders& it) {
  return std::tie(it.instruction_limit, it.patience, it.fill, it.single_fill, it.singled_out,
                  it.count_segments, it.turns, it.trace_limit);
}
auto fields(Observation& it) {
  return std::tie(it.arrays, it.launches, it.faults, it.halted, it.instructions, it.barriers,
                  it.tallies, it.writers, it.idle_since, it.accesses, it.traced_barriers,
                  it.trace_cut, it.order_may_matter);
}
auto fields(BuildRequest& it) {
  return std::tie(it.text, it.options, it.signatures, it.unoptimised);
}
auto fields(Built& it) {
  return std::tie(it.unusable, it.succeeded, it.log, it.kernels);
}
auto fields(RunRequest& it) {
  return std::tie(it.arguments, it.launches, it.orders);
}
auto fields(Ran& it) {
  return std::tie(it.refusal, it.reason, it.contents, it.seen, it.printed);
}

/// Moves a value's bytes in either direction, so that writing and reading cannot disagree.
class Wire {
 public:
  explicit Wire(std::string& written) : written_(&written) {}
  explicit Wire(std::string_view unread) : unread_(unread) {}

  template <typename T>
  void move(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>)
      move_bytes(&value, sizeof value);
    else if constexpr (requires { value.resize(0); })
      move_list(value);
    else if constexpr (requires { value.index(); })
      move_variant(value, std::make_index_sequence<std::variant_size_v<T>>());
    else
      std::apply([this](auto&... field) { (this->move(field), ...); }, fields(value));
  }

 private:
  void require(std::size_t bytes) const {
    if (written_ == nullptr && bytes > unread_.size())
      throw std::out_of_range("a worker's message is cut short");
  }

  void move_bytes(void* bytes, std::size_t size) {
    require(size);
    if (written_ != nullptr)
      written_->append(static_cast<const char*>(bytes), size);
    else
      unread_.remove_prefix(unread_.copy(static_cast<char*>(bytes), size));
  }

  template <typename List>
  void move_list(List& list) {
    std::size_t size = list.size();
    move(size);
    require(size);
    if (written_ == nullptr)
      list.resize(size);
    using Element = typename List::value_type;
    if constexpr (std::is_trivially_copyable_v<Element>)
      move_bytes(list.data(), size * sizeof(Element));
    else
      for (Element& element : list)
        move(element);
  }

  template <typename Variant, std::size_t... Index>
  void move_variant(Variant& variant, std::index_sequence<Index...>) {
    std::size_t index = variant.index();
    move(index);
    if (written_ == nullptr)
      ((index == Index ? (void)variant.template emplace<Index>() : void()), ...);
    std::visit([this](auto& alternative) { this->move(alternative); }, variant);
  }

  std::string* written_ = nullptr;
  std::string_view unread_;
};

}  // namespace

template <typename Message>
std::string encode(const Message& message) {
  std::string bytes;
  Wire{bytes}.move(const_cast<Message&>(message));  // Writing changes nothing.
  return bytes;
}

template <typename Message>
Message decode(std::string_view bytes) {
  Message message;
  Wire{bytes}.move(message);
  return message;
}

template std::string encode(const Request&);
template std::string encode(const Built&);
template std::string encode(const Ran&);
template Request decode(std::string_view);
template Built decode(std::string_view);
template Ran decode(std::string_view);

}  // namespace clsandbox
