// A child that is in the running for a place in the next layer, and what the beam gives up.

#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "../copies.h"
#include "../members.h"
#include "../moves/child.h"
#include "../numbers.h"

namespace shunt::search::internal {

template <typename State>
struct Candidate {
  using Value = typename Child<State>::Value;

  // Positions are merged if they have a Hash. The merge is a fact only if Key or == confirms it.
  static constexpr bool kMerges = AnyHash<State>;
  static constexpr bool kConfirms = kMerges && Identifiable<State>;
  static constexpr bool kHasResources = HasResources<State>;
  static constexpr bool kHasLikeness = AnyLikeness<State>;

  template <int kWhich>
  struct Nothing {
    Nothing() = default;
    explicit Nothing(const auto& /*unwanted*/) {}
  };
  using Bound = std::conditional_t<AnyBound<State>, Value, Nothing<0>>;
  using Likeness = std::conditional_t<kHasLikeness, uint64_t, Nothing<1>>;

  typename Child<State>::Rank rank;
  uint64_t hash;  // Mixed. It also breaks ties, so that they favour no branch of the tree.
  Value total;
  [[no_unique_address]] Bound least_answer;
  uint32_t parent;
  typename State::Move move;
  [[no_unique_address]] Twin<State> identity;
  [[no_unique_address]] Likeness likeness;

  void Strike() { parent = kInfinity<uint32_t>; }
  [[nodiscard]] bool is_struck() const { return parent == kInfinity<uint32_t>; }

  [[nodiscard]] Value bound() const {
    if constexpr (AnyBound<State>) {
      return least_answer;
    } else {
      return total;
    }
  }
};

// The least bounds of the positions that the beam has let go without proving them useless.
template <typename Value>
struct Losses {
  Value dropped = kInfinity<Value>;  // A wider beam might have kept these.
  Value merged = kInfinity<Value>;   // These gave way to a like one, not proved to be as good.

  void Add(const Losses& more) {
    dropped = std::min(dropped, more.dropped);
    merged = std::min(merged, more.merged);
  }

  [[nodiscard]] Value least() const { return std::min(dropped, merged); }
};

}  // namespace shunt::search::internal
