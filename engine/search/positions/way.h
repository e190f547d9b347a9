// When a search may drop a position for another, and what that does to its bound. The beam, A* and
// IDA* all go by this file.
//
// A way to a position may be dropped for a way that *dominates* it: one with the same key, which
// costs no more and has used no more of any resource. That loses no answer, provided that the
// search follows the dominant way. A way that is dropped on any lesser ground, such as a hash that
// no key confirms, may have led to the optimum. So its bound becomes a *loss*, which caps what is
// proved.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "../members.h"
#include "../numbers.h"
#include "../objective.h"
#include "identity.h"

namespace shunt::search::internal {

// A search numbers its ways. This is the number of none.
inline constexpr uint32_t kNoWay = kInfinity<uint32_t>;

template <typename State>
struct Way {
  using Value = typename Objective<State>::Value;

  // Ways are compared only if they have a Hash, and are known to meet only by a Key or ==.
  static constexpr bool kIsConfirmed = AnyHash<State> && Identifiable<State>;
  static constexpr size_t kResources = Resources<State>::kCount;

  // The hash must be mixed.
  static Way To(State& position, uint64_t hash, Value total) {
    return {hash, total, Identity<State, AnyHash<State>>(position), Resources<State>(position)};
  }

  [[nodiscard]] bool HasKeyOf(const Way& other) const {
    return kIsConfirmed ? identity == other.identity : hash == other.hash;
  }

  // The two ways must have the same key.
  [[nodiscard]] bool Dominates(const Way& other) const {
    return !Objective<State>::IsLess(other.total, total) && used.AreWithin(other.used);
  }

  uint64_t hash = 0;
  Value total = 0;
  [[no_unique_address]] Identity<State, AnyHash<State>> identity;
  [[no_unique_address]] Resources<State> used;
  // The way's children in the tree of its Front.
  [[no_unique_address]] Optional<HasResources<State>, std::array<uint32_t, 2>> branches;
};

// The least bounds of the ways that a search has let go without proving them useless.
template <typename State>
struct Losses {
  using Value = typename Way<State>::Value;

  void NoteDropped(Value bound) { dropped = std::min(dropped, bound); }
  void NoteMerged(Value bound, bool was_dominated) {
    if (!Way<State>::kIsConfirmed || !was_dominated) merged = std::min(merged, bound);
  }
  void Add(const Losses& more) {
    NoteDropped(more.dropped);
    merged = std::min(merged, more.merged);
  }

  [[nodiscard]] Value least() const { return std::min(dropped, merged); }

  Value dropped = kInfinity<Value>;  // The least bound of those that had no room.
  Value merged = kInfinity<Value>;   // The least bound of those merged into another.
};

}  // namespace shunt::search::internal
