#pragma once

// The one encoding in which this project's processes talk, over a Channel or through a file. Both
// ends are of one build, so numbers travel as they lie in memory.
//
// A structure that cannot be copied as bytes lists its members in a function beside it:
//
//     inline auto wired(Launch& it) { return std::tie(it.kernel, it.items); }

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>

namespace clsandbox {

/// Moves a value's bytes in either direction, so that writing and reading cannot disagree.
class Wire {
 public:
  explicit Wire(std::string& written) : written_(&written) {}
  explicit Wire(std::string_view unread) : unread_(unread) {}

  /// Reading throws std::out_of_range if the bytes run out.
  template <typename T>
  void move(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      move_bytes(&value, sizeof value);
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
      auto text = value.native();
      move(text);
      if (written_ == nullptr)
        value = text;
    } else if constexpr (requires { value.resize(0); }) {
      move_list(value);
    } else if constexpr (requires { value.has_value(); }) {
      bool present = value.has_value();
      move(present);
      if (present)
        move(value ? *value : value.emplace());
    } else if constexpr (requires { value.index(); }) {
      move_variant(value, std::make_index_sequence<std::variant_size_v<T>>());
    } else {
      std::apply([this](auto&... member) { (this->move(member), ...); }, wired(value));
    }
  }

 private:
  void require(std::size_t bytes) const {
    if (written_ == nullptr && bytes > unread_.size())
      throw std::out_of_range("a message from another process is cut short");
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

template <typename Message>
std::string encode(const Message& message) {
  std::string bytes;
  Wire{bytes}.move(const_cast<Message&>(message));  // Writing changes nothing.
  return bytes;
}

/// Throws std::out_of_range if the bytes are not such a message.
template <typename Message>
Message decode(std::string_view bytes) {
  Message message{};
  Wire{bytes}.move(message);
  return message;
}

}  // namespace clsandbox
