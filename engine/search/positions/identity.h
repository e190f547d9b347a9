// What proves that two positions are the same, or that one has used no more than the other.

#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <ranges>
#include <stdexcept>
#include <type_traits>

#include "../copies.h"
#include "../members.h"

namespace shunt::search::internal {

// What a position has used up, if the problem says: the less of each, the better.
template <typename State>
struct Resources {
  static constexpr size_t kCount = 0;

  Resources() = default;
  explicit Resources(State& /*state*/) {}
  bool operator==(const Resources&) const = default;
  static bool AreWithin(const Resources& /*other*/) { return true; }
};

template <HasResources State>
struct Resources<State> {
  static auto AsArray(const Number auto& amount) { return std::array{amount}; }
  static auto AsArray(const auto& amounts) { return amounts; }

  using List = decltype(AsArray(std::declval<State&>().UsedResources()));
  static constexpr size_t kCount = std::tuple_size_v<List>;

  Resources() = default;
  explicit Resources(State& state) : amounts(AsArray(state.UsedResources())) {
    if (!AreWithin(*this))
      throw std::invalid_argument("UsedResources returned NaN, which is not a number");
  }
  bool operator==(const Resources&) const = default;
  [[nodiscard]] bool AreWithin(const Resources& other) const {
    return std::ranges::equal(amounts, other.amounts, std::less_equal());
  }

  List amounts{};
};

// A position's Key, or else a copy of it to compare with ==. This general form is for a problem
// with neither. It is empty, and matches everything.
template <typename State, bool kIsWanted = true>
class Identity {
 public:
  Identity() = default;
  explicit Identity(State& /*state*/) {}

  static size_t BytesElsewhere(size_t /*state_bytes*/) { return 0; }
  bool operator==(const Identity&) const = default;
};

template <Identifiable State>
class Identity<State, true> {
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

  // Roughly the memory that it takes outside itself. A key that is not a plain list is taken to
  // allocate as much as its state does.
  [[nodiscard]] size_t BytesElsewhere(size_t state_bytes) const {
    const size_t own = kIsInline ? 0 : sizeof(Key) + kBytesPerAllocation;
    if constexpr (std::is_trivially_copyable_v<Key>) {
      return own;
    } else if constexpr (std::ranges::sized_range<const Key>) {
      using Item = std::ranges::range_value_t<Key>;
      const size_t list = std::ranges::size(key()) * sizeof(Item) + kBytesPerAllocation;
      return own + (std::is_trivially_copyable_v<Item> ? list : std::max(list, state_bytes));
    } else {
      return own + state_bytes;
    }
  }

  bool operator==(const Identity& other) const { return key() == other.key(); }
  bool Matches(State& state) const { return key() == KeyOf(state); }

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
