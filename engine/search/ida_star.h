// IDA*, which finds the cheapest way to a goal and proves it.

#pragma once

#include <type_traits>
#include <utility>

#include "budget.h"
#include "hints.h"
#include "ida/deepening.h"
#include "ida/options.h"
#include "moves/fit.h"

namespace shunt::search {
namespace internal {

template <typename State>
auto CheckForIda() {
  SHUNT_AFTER(CheckTree)
  SHUNT_NEED(HasUndo<State>, "IDA* needs a public Undo(const Move&)")
  SHUNT_NEED(OwnIsGoal<State>, "IDA* needs a public bool IsGoal()")
  SHUNT_NEED(!AnyScore<State>, "IDA* minimises a Cost, and cannot use a Score")
  SHUNT_NEED(!OwnCost<State> || MoveCost<State>, "IDA* needs Cost(move), and not only Cost()")
  SHUNT_MAY_HAVE(SetBound, HasSetBound, "public, and take a cost and return bool")
  SHUNT_NEED(!HasSetBound<State> || (Word<CostType<State>> && Word<BoundType<State>>),
             "SetBound needs a Cost and a Bound that are integers")
  return true;
}

template <typename State>
auto DeepenIfItFits(State& start, Budget& budget, const IdaOptions& options,
                    const Hints<State>& hints) {
  if constexpr (kPassed<decltype(CheckForIda<State>())>) {
    return Deepening<State>(std::move(start), options, hints, budget).Run();
  } else {
    return ResultOf<State>();
  }
}

}  // namespace internal

// Returns the cheapest moves to a goal, or else a bound on their cost. A unit of work is one
// position expanded.
template <typename State>
auto SolveByIda(State start, Budget& budget, const IdaOptions& options = {},
                const std::type_identity_t<Hints<State>>& hints = {}) {
  return internal::DeepenIfItFits(start, budget, options, hints);
}

// With no Bound the search is blind, which is seldom what the author of an Estimate meant.
template <typename State>
requires(internal::AnyEstimate<State> && !internal::AnyBound<State>)  //
    [[deprecated(
        "IDA* does not use Estimate, which is a guess; if it is never too high, rename it Bound, "
        "and otherwise add a Bound() that returns 0")]]  //
    auto SolveByIda(State start, Budget& budget, const IdaOptions& options = {},
                    const std::type_identity_t<Hints<State>>& hints = {}) {
  return internal::DeepenIfItFits(start, budget, options, hints);
}

}  // namespace shunt::search
