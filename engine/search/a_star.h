// A*, which keeps every position that it meets, and always expands the most promising.

#pragma once

#include <cmath>
#include <span>
#include <stdexcept>
#include <type_traits>

#include "a_star/best_first.h"
#include "budget.h"
#include "hints.h"
#include "moves/fit.h"

namespace shunt::search {
namespace internal {

template <typename State>
auto CheckForAStar() {
  if constexpr (std::is_void_v<decltype(CheckGuidedTree<State>())>) {
    return;
  } else if constexpr (!AnyIsGoal<State>) {
    static_assert(kNever<State>, "A* needs a public IsGoal");
  } else if constexpr (AnyScore<State> && !AnyBound<State>) {
    static_assert(kNever<State>, "A* needs a Bound to maximise a Score");
  } else {
    return true;
  }
}

}  // namespace internal

// Returns the best moves to a goal that the budget and the memory allow, and a bound on them. A
// unit of work is one position expanded.
template <typename State>
auto SolveByAStar(const State& start, Budget& budget, const AStarSettings& settings = {},
                  const std::type_identity_t<Hints<State>>& hints = {}) {
  if constexpr (internal::kPassed<decltype(internal::CheckForAStar<State>())>) {
    if (!std::isfinite(settings.weight) || settings.weight < 0)
      throw std::invalid_argument("the weight must be a finite number, and at least 0");
    if (internal::AnyRank<State> && settings.weight != 1)
      throw std::invalid_argument("a weight applies to an Estimate or a Bound, and not to a Rank");
    internal::Incumbent<State> best(std::span(&start, 1), budget, hints);
    return best.Finish(internal::BestFirst<State>(settings, best).Run(start, budget));
  } else {
    return ResultOf<State>();
  }
}

}  // namespace shunt::search
