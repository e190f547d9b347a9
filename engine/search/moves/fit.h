// What the searches of a tree of moves require of a problem's type, in the manner of ../fit.h.

#pragma once

#include <concepts>

#include "../fit.h"

namespace shunt::search::internal {

template <typename State>
auto CheckTree() {
  if constexpr (!HasMove<State>) {
    static_assert(kNever<State>, "a problem needs a public type called Move");
  } else if constexpr (!std::semiregular<typename State::Move>) {
    static_assert(kNever<State>, "Move needs a default constructor, and must be assignable");
  } else if constexpr (!HasForEachMove<State>) {
    static_assert(kNever<State>, "a problem needs a public ForEachMove(auto visit)");
  } else if constexpr (!HasApply<State>) {
    static_assert(kNever<State>, "a problem needs a public Apply(const Move&)");
  } else if constexpr (!HasUndo<State> && NamesUndo<State>) {
    static_assert(kNever<State>, "Undo must be public, and take a const Move&");
  } else if constexpr (!HasUndo<State> && MisspellsUndo<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it Undo");
  } else if constexpr (!WellFormedBound<State>) {
    static_assert(kNever<State>,
                  "Bound must be a public function of nothing or of a Move that returns a number");
  } else if constexpr (!AnyBound<State> && MisspellsBound<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it Bound");
  } else if constexpr (!WellFormedHash<State>) {
    static_assert(kNever<State>,
                  "Hash must be a public function of nothing or of a Move that returns an integer");
  } else if constexpr (!AnyHash<State> && MisspellsHash<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it Hash");
  } else if constexpr (!HasKey<State> && NamesKey<State>) {
    static_assert(kNever<State>,
                  "Key must be public, and return a value that has == and is not a view");
  } else if constexpr (!HasKey<State> && MisspellsKey<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it Key");
  } else if constexpr (!HasResources<State> && NamesUsedResources<State>) {
    static_assert(kNever<State>,
                  "UsedResources() must be public, and return a number or a std::array of them");
  } else if constexpr (!HasResources<State> && MisspellsUsedResources<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it UsedResources");
  } else if constexpr (HasResources<State> && !(HasKey<State> && AnyHash<State>)) {
    static_assert(kNever<State>,
                  "UsedResources needs a Key and a Hash that leave the resources out");
  } else {
    return CheckObjective<State>();
  }
}

// For the searches that put positions in order.
template <typename State>
auto CheckGuidedTree() {
  if constexpr (!WellFormedEstimate<State>) {
    static_assert(
        kNever<State>,
        "Estimate must be a public function of nothing or of a Move that returns a number");
  } else if constexpr (!AnyEstimate<State> && MisspellsEstimate<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it Estimate");
  } else if constexpr (!WellFormedRank<State>) {
    static_assert(kNever<State>,
                  "Rank must be a public function of nothing or of a Move that returns a number");
  } else if constexpr (!AnyRank<State> && MisspellsRank<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it Rank");
  } else if constexpr (!WellFormedHeapBytes<State>) {
    static_assert(
        kNever<State>,
        "HeapBytes must be a public function of nothing or of a Move that returns an integer");
  } else if constexpr (!AnyHeapBytes<State> && MisspellsHeapBytes<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it HeapBytes");
  } else if constexpr (!WellFormedLikeness<State>) {
    static_assert(
        kNever<State>,
        "Likeness must be a public function of nothing or of a Move that returns an integer");
  } else {
    return CheckTree<State>();
  }
}

}  // namespace shunt::search::internal
