// Beam search, which builds an answer move by move, as well as the budget allows.

#pragma once

#include <cstdint>
#include <stdexcept>
#include <vector>

#include "beam/options.h"
#include "beam/widening.h"
#include "budget.h"
#include "fit.h"
#include "result.h"

namespace shunt::search {

// Returns the best moves that the budget allows, from any of the starts. A unit of work is one
// position expanded. Under a work limit the answer is the same on any number of threads.
template <typename State>
auto SolveByBeam(const std::vector<State>& starts, Budget& budget,
                 const BeamSettings& settings = {}) {
  if constexpr (internal::kPassed<decltype(internal::CheckForBeam<State>())>) {
    internal::CheckSettings(settings);
    if (!internal::AnyIsGoal<State> && !settings.turns)
      throw std::invalid_argument("a problem with no IsGoal needs a number of turns");
    return internal::WideningBeam<State>(starts, settings, budget).Run();
  } else {
    return Result<std::vector<int>, int64_t>();
  }
}

template <typename State>
auto SolveByBeam(const State& start, Budget& budget, const BeamSettings& settings = {}) {
  if constexpr (internal::kPassed<decltype(internal::CheckForBeam<State>())>) {
    return SolveByBeam(std::vector<State>(1, start), budget, settings);
  } else {
    return Result<std::vector<int>, int64_t>();
  }
}

}  // namespace shunt::search
