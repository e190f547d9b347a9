// A*, which keeps every position that it meets, and always expands the most promising.

#pragma once

#include <cmath>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "a_star/best_first.h"
#include "budget.h"
#include "hints.h"
#include "moves/fit.h"

namespace shunt::search {
namespace internal {

template <typename State>
auto CheckForAStar() {
  SHUNT_AFTER(CheckGuidedTree)
  SHUNT_NEED(AnyIsGoal<State>, "A* needs a public IsGoal")
  SHUNT_NEED(!AnyScore<State> || AnyBound<State>, "A* needs a Bound to maximise a Score")
  return true;
}

template <typename State>
auto AStarIfItFits(std::span<const State> starts, Budget& budget, const AStarSettings& settings,
                   const Hints<State>& hints) {
  if constexpr (kPassed<decltype(CheckForAStar<State>())>) {
    if (!std::isfinite(settings.weight) || settings.weight < 0)
      throw std::invalid_argument("the weight must be a finite number, and at least 0");
    if (AnyRank<State> && settings.weight != 1)
      throw std::invalid_argument("a weight applies to an Estimate or a Bound, and not to a Rank");
    Incumbent<State> best(starts, budget, hints);
    return best.Finish(BestFirst<State>(settings, best).Run(budget));
  } else {
    return ResultOf<State>();
  }
}

}  // namespace internal

// Returns the best moves from any of the starts to a goal that the budget and the memory allow, and
// a bound on them. A unit of work is one position expanded.
template <typename State>
auto SolveByAStar(const std::vector<State>& starts, Budget& budget,
                  const AStarSettings& settings = {},
                  const std::type_identity_t<Hints<State>>& hints = {}) {
  return internal::AStarIfItFits<State>(starts, budget, settings, hints);
}

template <typename State>
auto SolveByAStar(const State& start, Budget& budget, const AStarSettings& settings = {},
                  const std::type_identity_t<Hints<State>>& hints = {}) {
  return internal::AStarIfItFits<State>({&start, 1}, budget, settings, hints);
}

}  // namespace shunt::search
