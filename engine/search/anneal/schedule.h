// What a caller can set for the annealer, and how it accepts a change for the worse.

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>

#include "../budget.h"
#include "../random.h"

namespace shunt::search {

// The settings of Anneal.
struct AnnealOptions {
  // The temperature falls geometrically from one to the other as the budget is spent, or linearly
  // to a `cold` of 0.
  double hot = 10;
  double cold = 0.1;
  int changes_per_step = 1;  // For changes too cheap to count as a unit of work each.

  // `progress` runs from 0 to 1. A search that anneals in many short runs sets each from this.
  [[nodiscard]] double TemperatureAt(double progress) const {
    return hot > 0 && cold > 0 ? hot * std::pow(cold / hot, progress) : hot * (1 - progress);
  }
};

// The settings of SolveByAnnealing.
struct AnnealSettings {
  // Chosen from the problem if neither is given. A `hot` of 0 climbs hills.
  std::optional<double> hot;
  std::optional<double> cold;
  int threads = 1;
  uint64_t seed = 1;
};

namespace internal {

inline void CheckTemperatures(double hot, double cold) {
  if (!std::isfinite(hot) || !std::isfinite(cold) || hot < 0 || cold < 0)
    throw std::invalid_argument("a temperature must be a finite number, and at least 0");
}

// Quantiles of the exponential distribution. A rise in cost is accepted if it is at most the
// temperature times one of these, which is Metropolis's rule without a logarithm for each change.
inline const std::array<float, 1024>& Exponentials() {
  static const auto kTable = [] {
    std::array<float, 1024> table{};
    for (size_t index = 0; index < table.size(); ++index) {
      table[index] = -std::log((static_cast<float>(index) + 0.5F) / table.size());
    }
    return table;
  }();
  return kTable;
}

// Under a work limit this must not depend on the clock.
inline int64_t StepsPerTemperature(const Budget& budget, const Meter& meter) {
  constexpr int64_t kLeast = 64;
  return budget.repeatable() ? kLeast : std::max(kLeast, meter.stride());
}

}  // namespace internal

}  // namespace shunt::search
