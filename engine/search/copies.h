// The copies that the searches keep of a position, or of what identifies it.

#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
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

// The most positions with one hash that are compared with a newcomer. Any more are taken to be
// different, which is safe, and keeps a poor Hash from making a search take quadratic time.
inline constexpr int kMostCompared = 256;

// What a position has used up, if the problem says: the less of each, the better.
template <typename State>
struct Resources {
  Resources() = default;
  explicit Resources(State& /*state*/) {}
  bool operator==(const Resources&) const = default;
  static bool AreWithin(const Resources& /*other*/) { return true; }
};

template <HasResources State>
struct Resources<State> {
  static auto AsArray(const Number auto& amount) { return std::array{amount}; }
  static auto AsArray(const auto& amounts) { return amounts; }

  Resources() = default;
  explicit Resources(State& state) : amounts(AsArray(state.UsedResources())) {
    if (!AreWithin(*this))
      throw std::invalid_argument("UsedResources returned NaN, which is not a number");
  }
  bool operator==(const Resources&) const = default;
  [[nodiscard]] bool AreWithin(const Resources& other) const {
    return std::ranges::equal(amounts, other.amounts, std::less_equal());
  }

  decltype(AsArray(std::declval<State&>().UsedResources())) amounts{};
};

// What proves that a position has been met before: its Key and its resources, or else a copy of it
// to compare with ==. This general form is for a problem with neither. It is empty, and matches
// everything.
template <typename State, bool kIsWanted = true>
class Identity {
 public:
  Identity() = default;
  explicit Identity(State& /*state*/) {}

  static size_t BytesElsewhere(State& /*like*/) { return 0; }
  static bool Matches(State& /*state*/) { return true; }
  static bool Dominates(const auto& /*other*/) { return true; }
  static bool HasKeyOf(const Identity& /*other*/) { return true; }
  friend bool operator==(const Identity& /*a*/, const Identity& /*b*/) { return true; }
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
  explicit Identity(State& state) : key_(Store(state)), resources_(state) {}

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

  [[nodiscard]] bool HasKeyOf(const Identity& other) const { return key() == other.key(); }
  [[nodiscard]] bool UsesNoMoreThan(const Identity& other) const {
    return resources_.AreWithin(other.resources_);
  }
  // Whether this position can do all that the other can.
  [[nodiscard]] bool Dominates(const Identity& other) const {
    return UsesNoMoreThan(other) && HasKeyOf(other);
  }
  bool Dominates(State& state) const {
    return resources_.AreWithin(Resources<State>(state)) && key() == KeyOf(state);
  }
  bool Matches(State& state) const {
    return resources_ == Resources<State>(state) && key() == KeyOf(state);
  }
  friend bool operator==(const Identity& a, const Identity& b) {
    return a.resources_ == b.resources_ && a.HasKeyOf(b);
  }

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
  [[no_unique_address]] Resources<State> resources_;
};

// The identity for a search that looks for twins by their Hash, and so needs nothing without one.
template <typename State>
using Twin = Identity<State, AnyHash<State>>;

}  // namespace shunt::search::internal
