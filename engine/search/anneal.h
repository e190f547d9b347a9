// Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983), paced by a budget.

#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "anneal/multi_start.h"
#include "anneal/schedule.h"
#include "anneal/wanderer.h"
#include "budget.h"
#include "problem.h"
#include "random.h"
#include "state.h"

namespace shunt::search {

// The best state that it meets within the budget, which should have a limit. A unit of work is one
// change tried.
template <std::copy_constructible State>
auto SolveByAnnealing(const State& start, Budget& budget, const AnnealSettings& settings = {}) {
  using Goal = internal::Objective<State>;
  internal::CheckMembers<State>();
  static_assert(Goal::kHasTotal, "annealing needs Cost() or Score()");
  static_assert(internal::Proposes<State> || HasTryChange<State>,
                "annealing needs Propose(Random&) or TryChange(Random&, double)");
  static_assert(!internal::Proposes<State> || (Goal::kHasStep && HasApply<State>),
                "Propose needs a Move, Apply(move), and Cost(move) or Score(move)");
  if (!(settings.hot.value_or(0) >= 0) || !(settings.cold.value_or(0) >= 0)) {
    throw std::invalid_argument("a temperature must be at least 0");
  }
  return internal::MultiStart<State>(start, settings, budget).Run();
}

// Anneals the state in place, and leaves it wherever it ends. With no limit on the budget it stays
// hot until it is cancelled or reaches a goal.
//
// The annealer draws how much worse a change may be *before* the change is made. That is the same
// rule as accepting it afterwards by chance, but lets a state abandon a hopeless change half-way.
//
//   void TryChange(Random&, double allowance);  Makes a random change, and keeps it only if the
//                                               cost rises by at most `allowance`.
//   bool IsGoal();                              Optional. Ends the run early.
template <HasTryChange State>
void Anneal(State& state, const AnnealOptions& options, Random& random, Budget& budget) {
  const auto& exponentials = internal::Exponentials();
  const int changes_per_step = options.changes_per_step;
  Meter meter(budget);
  while (true) {
    meter.Settle();
    const double temperature = options.TemperatureAt(budget.FractionSpent());
    for (int64_t left = internal::StepsPerTemperature(budget, meter); left > 0; --left) {
      if (!meter.Step()) return;
      for (int change = 0; change < changes_per_step; ++change) {
        if constexpr (HasIsGoal<State>) {
          if (state.IsGoal()) return;
        }
        state.TryChange(random, temperature * random.Pick(exponentials));
      }
    }
  }
}

// Walks from `start` with Estimate() as the cost, and returns its way to the first goal that it
// meets. That is seldom short, and the memory that it takes grows with it.
template <BeamState State>
std::optional<std::vector<typename State::Move>> AnnealPath(State start,
                                                            const AnnealOptions& options,
                                                            Random& random, Budget& budget) {
  internal::Wanderer<State> wanderer(std::move(start));
  Anneal(wanderer, options, random, budget);
  if (!wanderer.IsGoal()) return std::nullopt;
  return wanderer.TakePath();
}

}  // namespace shunt::search
