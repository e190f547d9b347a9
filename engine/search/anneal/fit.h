// What annealing requires of a problem's type, in the manner of ../fit.h.

#pragma once

#include <concepts>
#include <optional>
#include <type_traits>

#include "../fit.h"
#include "../random.h"

namespace shunt::search::internal {

// A Propose whose second parameter has a default is not asking for the progress.
template <typename State>
concept ProposesPlainly = requires(State& state, Random random) {
  state.Propose(random);
};
template <typename State>
concept ProposesByProgress = !ProposesPlainly<State> && requires(State & state, Random random) {
  state.Propose(random, 0.5);
};
template <typename State>
concept HasPropose = ProposesPlainly<State> || ProposesByProgress<State>;
template <typename State>
concept HasTryChange = requires(State& state, Random random) {
  state.TryChange(random, 0.0);
};
template <typename State>
concept HasKindOf = requires(State& state, MoveOf<State> move) {
  static_cast<size_t>(state.KindOf(move));
};

template <HasPropose State>
decltype(auto) Proposal(State& state, Random& random, [[maybe_unused]] double progress) {
  if constexpr (ProposesByProgress<State>) {
    return state.Propose(random, progress);
  } else {
    return state.Propose(random);
  }
}

template <typename State>
concept ProposesMoves = requires(State& state, Random random) {
  { Proposal(state, random, 0) } -> std::convertible_to<std::optional<typename State::Move>>;
};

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
  } else if constexpr (!HasKindOf<State> && NamesKindOf<State>) {
    static_assert(kNever<State>,
                  "KindOf must be public, take a Move, and return an integer or an enum");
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

}  // namespace shunt::search::internal
