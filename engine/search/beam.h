// Beam search, which builds an answer move by move, as well as the budget allows.

#pragma once

#include <span>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "beam/options.h"
#include "beam/widening.h"
#include "budget.h"
#include "hints.h"
#include "moves/fit.h"
#include "moves/incumbent.h"

namespace shunt::search {
namespace internal {

template <typename State>
auto BeamIfItFits(std::span<const State> starts, Budget& budget, const BeamSettings& settings,
                  const Hints<State>& hints) {
  if constexpr (kPassed<decltype(CheckGuidedTree<State>())>) {
    CheckSettings(settings);
    if (!AnyIsGoal<State> && !settings.turns)
      throw std::invalid_argument("a problem with no IsGoal needs a number of turns");
    if (settings.most_alike && !AnyLikeness<State>)
      throw std::invalid_argument("most_alike needs a problem with a public Likeness");
    Incumbent<State> best(starts, budget, hints, settings.turns, settings.to_beat);
    return best.Finish(RunBeam(settings, best, budget));
  } else {
    return ResultOf<State>();
  }
}

}  // namespace internal

// Returns the best moves that the budget allows, from any of the starts. A unit of work is one
// position expanded. Under a work limit the answer is the same on any number of threads.
template <typename State>
auto SolveByBeam(const std::vector<State>& starts, Budget& budget,
                 const BeamSettings& settings = {},
                 const std::type_identity_t<Hints<State>>& hints = {}) {
  return internal::BeamIfItFits<State>(starts, budget, settings, hints);
}

template <typename State>
auto SolveByBeam(const State& start, Budget& budget, const BeamSettings& settings = {},
                 const std::type_identity_t<Hints<State>>& hints = {}) {
  return internal::BeamIfItFits<State>({&start, 1}, budget, settings, hints);
}

}  // namespace shunt::search
