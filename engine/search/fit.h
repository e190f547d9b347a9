// What each search requires of a problem's type. A check stops the compiler at the first thing that
// is wrong, with one sentence. It then returns void, and the search itself is not compiled, so that
// no other errors bury that sentence.

#pragma once

#include <concepts>
#include <optional>
#include <type_traits>

#include "members.h"

namespace shunt::search::internal {

template <typename State>
inline constexpr bool kNever = false;

template <typename State>
concept HasObjective = AnyCost<State> || AnyScore<State>;

template <typename State>
concept ProposesMoves = requires(State& state, Random random) {
  { state.Propose(random) } -> std::convertible_to<std::optional<typename State::Move>>;
};

template <typename State>
auto CheckGoal() {
  if constexpr (!WellFormedIsGoal<State>) {
    static_assert(kNever<State>,
                  "IsGoal must be a public function of nothing or of a Move that returns bool");
  } else if constexpr (!AnyIsGoal<State> && MisspellsIsGoal<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it IsGoal");
  } else {
    return true;
  }
}

template <typename State>
auto CheckObjective() {
  if constexpr (!std::copy_constructible<State>) {
    static_assert(kNever<State>, "a problem must have a public copy constructor");
  } else if constexpr (!WellFormedCost<State>) {
    static_assert(kNever<State>,
                  "Cost must be a public function of nothing or of a Move that returns a number");
  } else if constexpr (!WellFormedScore<State>) {
    static_assert(kNever<State>,
                  "Score must be a public function of nothing or of a Move that returns a number");
  } else if constexpr (!HasObjective<State> && MisspellsCost<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it Cost");
  } else if constexpr (!HasObjective<State> && MisspellsScore<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it Score");
  } else if constexpr (AnyCost<State> && AnyScore<State>) {
    static_assert(kNever<State>, "give either Cost or Score, not both");
  } else {
    return CheckGoal<State>();
  }
}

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
  } else {
    return CheckObjective<State>();
  }
}

template <typename State>
auto CheckForBeam() {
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
  } else {
    return CheckTree<State>();
  }
}

template <typename State>
auto CheckForIda() {
  if constexpr (std::is_void_v<decltype(CheckTree<State>())>) {
    return;
  } else if constexpr (!HasUndo<State>) {
    static_assert(kNever<State>, "IDA* needs a public Undo(const Move&)");
  } else if constexpr (!OwnIsGoal<State>) {
    static_assert(kNever<State>, "IDA* needs a public bool IsGoal()");
  } else if constexpr (AnyScore<State>) {
    static_assert(kNever<State>, "IDA* minimises a Cost, and cannot use a Score");
  } else if constexpr (OwnCost<State> && !MoveCost<State>) {
    static_assert(kNever<State>, "IDA* needs Cost(move), and not only Cost()");
  } else if constexpr (!HasSetBound<State> && NamesSetBound<State>) {
    static_assert(kNever<State>, "SetBound must be public, and take a cost and return bool");
  } else if constexpr (!HasSetBound<State> && MisspellsSetBound<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it SetBound");
  } else if constexpr (HasSetBound<State> && !(Word<CostType<State>> && Word<BoundType<State>>)) {
    static_assert(kNever<State>, "SetBound needs a Cost and a Bound that are integers");
  } else {
    return true;
  }
}

template <typename State>
auto CheckForAnnealing() {
  if constexpr (std::is_void_v<decltype(CheckObjective<State>())>) {
    return;
  } else if constexpr (!OwnCost<State> && !OwnScore<State>) {
    static_assert(kNever<State>, "annealing needs a public Cost() or Score()");
  } else if constexpr (!HasPropose<State> && NamesPropose<State>) {
    static_assert(kNever<State>, "Propose must be public, and take a Random&");
  } else if constexpr (!HasPropose<State> && MisspellsPropose<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it Propose");
  } else if constexpr (!HasTryChange<State> && NamesTryChange<State>) {
    static_assert(kNever<State>, "TryChange must be public, and take a Random& and a double");
  } else if constexpr (!HasTryChange<State> && MisspellsTryChange<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it TryChange");
  } else if constexpr (!HasPropose<State> && !HasTryChange<State>) {
    static_assert(kNever<State>,
                  "annealing needs a public Propose(Random&) or TryChange(Random&, double)");
  } else if constexpr (HasPropose<State> && !ProposesMoves<State>) {
    static_assert(kNever<State>,
                  "Propose must return a public type called Move, or a std::optional of it");
  } else if constexpr (HasPropose<State> &&
                       !(HasApply<State> && (MoveCost<State> || MoveScore<State>))) {
    static_assert(kNever<State>,
                  "Propose needs a public Apply(move), and Cost(move) or Score(move)");
  } else {
    return true;
  }
}

template <typename State>
auto CheckForAnnealingInPlace() {
  if constexpr (!HasTryChange<State>) {
    static_assert(kNever<State>, "Anneal needs a public TryChange(Random&, double)");
  } else {
    return CheckGoal<State>();
  }
}

// Whether a check passed, given the type that it returned.
template <typename Verdict>
inline constexpr bool kPassed = !std::is_void_v<Verdict>;

}  // namespace shunt::search::internal
