// Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983), paced by a budget.

#pragma once

#include <cstdint>
#include <functional>
#include <type_traits>
#include <utility>

#include "anneal/fit.h"
#include "anneal/multi_start.h"
#include "anneal/schedule.h"
#include "budget.h"
#include "random.h"
#include "result.h"

namespace shunt::search {

// Returns the best state that it meets within the budget, which should have a limit. A unit of work
// is one change tried. `on_answer` is given each better state and its value, soon after it is met.
template <typename State>
auto SolveByAnnealing(const State& start, Budget& budget, const AnnealSettings& settings = {},
                      std::function<void(const std::type_identity_t<State>&,
                                         typename internal::AnnealObjective<State>::Value)>
                          on_answer = nullptr) {
  if constexpr (internal::kPassed<decltype(internal::CheckForAnnealing<State>())>) {
    internal::CheckTemperatures(settings.hot.value_or(0), settings.cold.value_or(0));
    return internal::MultiStart<State>(start, settings, budget, std::move(on_answer)).Run();
  } else {
    return Result<State, int64_t>();
  }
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
template <typename State>
void Anneal(State& state, const AnnealOptions& options, Random& random, Budget& budget) {
  internal::CheckTemperatures(options.hot, options.cold);
  const auto& exponentials = internal::Exponentials();
  const int changes_per_step = options.changes_per_step;
  Meter meter(budget);
  while (true) {
    meter.Settle();
    const double temperature = options.TemperatureAt(budget.FractionSpent());
    for (int64_t left = internal::StepsPerTemperature(budget, meter); left > 0; --left) {
      if (!meter.Step()) return;
      for (int change = 0; change < changes_per_step; ++change) {
        if constexpr (internal::OwnIsGoal<State>) {
          if (state.IsGoal()) return;
        }
        if constexpr (internal::kPassed<decltype(internal::CheckForAnnealingInPlace<State>())>)
          state.TryChange(random, temperature * random.Pick(exponentials));
      }
    }
  }
}

}  // namespace shunt::search
