// What annealing requires of a problem's type, in the manner of ../fit.h.

#pragma once

#include <concepts>
#include <optional>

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
  SHUNT_AFTER(CheckObjective)
  SHUNT_NEED(OwnCost<State> || OwnScore<State>, "annealing needs a public Cost() or Score()")
  SHUNT_MAY_HAVE(Propose, HasPropose, "public, and take a Random&")
  SHUNT_MAY_HAVE(TryChange, HasTryChange, "public, and take a Random& and a double")
  SHUNT_NEED(HasPropose<State> || HasTryChange<State>,
             "annealing needs a public Propose(Random&) or TryChange(Random&, double)")
  SHUNT_NEED(HasKindOf<State> || !NamesKindOf<State>,
             "KindOf must be public, take a Move, and return an integer or an enum")
  SHUNT_NEED(!HasPropose<State> || ProposesMoves<State>,
             "Propose must return a public type called Move, or a std::optional of it")
  SHUNT_NEED(!HasPropose<State> || (HasApply<State> && (MoveCost<State> || MoveScore<State>)),
             "Propose needs a public Apply(move), and Cost(move) or Score(move)")
  return true;
}

template <typename State>
auto CheckForAnnealingInPlace() {
  SHUNT_NEED(HasTryChange<State>, "Anneal needs a public TryChange(Random&, double)")
  return CheckGoal<State>();
}

}  // namespace shunt::search::internal
