// The copies that the searches keep of a position, or of what identifies it.

#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <type_traits>

#include "members.h"

namespace shunt::search::internal {

// Assignment keeps a state's buffers, but a state with a reference in it cannot be assigned.
template <typename State>
void Overwrite(std::optional<State>& target, const State& source) {
  if constexpr (std::is_copy_assignable_v<State>) {
    target = source;
  } else {
    target.emplace(source);
  }
}

// What proves that a position has been met before: its Key, or else a copy of it to compare with
// ==. This general form is for a problem with neither. It is empty, and matches everything.
template <typename State>
class Identity {
 public:
  Identity() = default;
  explicit Identity(State& /*state*/) {}

  static size_t BytesElsewhere(State& /*like*/) { return 0; }
  static bool Matches(State& /*state*/) { return true; }
  friend bool operator==(const Identity& /*a*/, const Identity& /*b*/) { return true; }
};

template <Identifiable State>
class Identity<State> {
  static decltype(auto) KeyOf(State& state) {
    if constexpr (HasKey<State>) {
      return state.Key();
    } else {
      return static_cast<const State&>(state);
    }
  }
  using Key = std::remove_cvref_t<decltype(KeyOf(std::declval<State&>()))>;

  // Lists of identities are shuffled often, so a key that is slow to move stays where it is made.
  static constexpr bool kIsInline = std::semiregular<Key> && sizeof(Key) <= 128;

 public:
  Identity() = default;
  explicit Identity(State& state) : key_(Store(state)) {}

  // Roughly the memory that one takes outside itself. A key allocates no more than its state does.
  static size_t BytesElsewhere([[maybe_unused]] State& like) {
    constexpr size_t kAllocation = 32;
    size_t bytes = kIsInline ? 0 : sizeof(Key) + kAllocation;
    if constexpr (std::ranges::sized_range<Key> && !std::is_trivially_copyable_v<Key>) {
      const Key key = KeyOf(like);
      bytes += std::ranges::size(key) * sizeof(std::ranges::range_value_t<Key>) + kAllocation;
    } else if constexpr (OwnHeapBytes<State> && !std::is_trivially_copyable_v<Key>) {
      bytes += like.HeapBytes();
    }
    return bytes;
  }

  bool Matches(State& state) const { return key() == KeyOf(state); }
  friend bool operator==(const Identity& a, const Identity& b) { return a.key() == b.key(); }

 private:
  static auto Store(State& state) {
    if constexpr (kIsInline) {
      return Key(KeyOf(state));
    } else {
      return std::make_shared<const Key>(KeyOf(state));
    }
  }

  [[nodiscard]] const Key& key() const {
    if constexpr (kIsInline) {
      return key_;
    } else {
      return *key_;
    }
  }

  std::conditional_t<kIsInline, Key, std::shared_ptr<const Key>> key_{};
};

}  // namespace shunt::search::internal
