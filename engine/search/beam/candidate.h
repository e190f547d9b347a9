// A child that is in the running for a place in the next layer, and what the beam gives up.

#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "../copies.h"
#include "../members.h"
#include "../numbers.h"
#include "child.h"

namespace shunt::search::internal {

// The most positions with one hash that are compared with a newcomer. Any more are taken to be
// different, which is safe, and keeps a poor Hash from making a layer take quadratic time.
inline constexpr int kMostAlike = 256;

template <typename State>
struct Candidate {
  using Value = typename Child<State>::Value;

  // Positions are merged if they have a Hash. The merge is a fact only if Key or == confirms it.
  static constexpr bool kMerges = AnyHash<State>;
  static constexpr bool kConfirms = kMerges && Identifiable<State>;

  template <int kWhich>
  struct Nothing {
    Nothing() = default;
    explicit Nothing(const auto& /*unwanted*/) {}
    bool operator==(const Nothing&) const = default;
  };
  using Bound = std::conditional_t<AnyBound<State>, Value, Nothing<0>>;
  using Proof = std::conditional_t<kConfirms, Identity<State>, Nothing<1>>;

  typename Child<State>::Rank rank;
  uint64_t hash;  // Mixed. It also breaks ties, so that they favour no branch of the tree.
  Value total;
  [[no_unique_address]] Bound least_answer;
  uint32_t parent;
  typename State::Move move;
  [[no_unique_address]] Proof identity;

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
  Value merged = kInfinity<Value>;   // These gave way to a twin that is not proved to be as good.

  void Add(const Losses& more) {
    dropped = std::min(dropped, more.dropped);
    merged = std::min(merged, more.merged);
  }

  [[nodiscard]] Value least() const { return std::min(dropped, merged); }
};

}  // namespace shunt::search::internal
