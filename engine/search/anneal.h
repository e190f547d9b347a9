// Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983), paced by a budget.
//
// The annealer draws how much worse a change may be *before* the change is made. That is the same
// rule as accepting it afterwards by chance, but lets a state abandon a hopeless change half-way.
//
//   void TryChange(Random&, double allowance);  Makes a random change, and keeps it only if the
//                                               cost rises by at most `allowance`.
//   bool IsGoal();                              Optional. Ends the run early.

#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "budget.h"
#include "random.h"
#include "state.h"

namespace shunt::search {

template <typename State>
concept HasTryChange = requires(State state, Random random) {
  state.TryChange(random, 0.0);
};

struct AnnealOptions {
  // The temperature falls geometrically from one to the other as the budget is spent.
  double hot = 10;
  double cold = 0.1;
  int changes_per_step = 1;  // For changes too cheap to count as a unit of work each.
};

// Runs until the budget ends. With no limit it stays hot until it is cancelled or reaches a goal.
template <HasTryChange State>
void Anneal(State& state, const AnnealOptions& options, Random& random, Budget& budget) {
  constexpr int kStepsPerTemperature = 64;
  std::array<float, 1024> exponential{};
  for (size_t index = 0; index < exponential.size(); ++index) {
    exponential[index] = -std::log((static_cast<float>(index) + 0.5F) / exponential.size());
  }
  Meter meter(budget);
  while (true) {
    meter.Settle();
    const double progress = budget.FractionSpent();
    const double temperature = options.hot * std::pow(options.cold / options.hot, progress);
    for (int step = 0; step < kStepsPerTemperature; ++step) {
      if (!meter.Step()) return;
      for (int change = 0; change < options.changes_per_step; ++change) {
        if constexpr (HasIsGoal<State>) {
          if (state.IsGoal()) return;
        }
        state.TryChange(random, temperature * random.Pick(exponential));
      }
    }
  }
}

}  // namespace shunt::search
