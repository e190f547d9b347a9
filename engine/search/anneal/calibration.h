#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "../budget.h"
#include "chain.h"
#include "schedule.h"

namespace shunt::search::internal {

// The temperature at which that share of these rises would be accepted, by bisection.
inline double TemperatureAccepting(double share, const std::vector<double>& rises) {
  const auto [least, most] = std::minmax_element(rises.begin(), rises.end());
  double low = *least / 100;
  double high = *most;
  for (int step = 0; step < 14; ++step) {
    const double middle = std::sqrt(low) * std::sqrt(high);
    double accepted = 0;
    for (const double rise : rises) accepted += std::exp(-rise / middle);
    (accepted < share * static_cast<double>(rises.size()) ? low : high) = middle;
  }
  return high;
}

// Climbs to about a local optimum, where the rises are like those that annealing will meet, and
// sets the temperatures by how many of them should be accepted (Ben-Ameur, 2004).
template <typename State>
AnnealOptions Calibrate(Chain<State>& chain, Budget& budget) {
  constexpr double kAcceptedAtFirst = 0.04;
  constexpr double kAcceptedAtLast = 0.001;
  constexpr size_t kRises = 4000;

  Budget climb = budget.Stage(0.02);
  // Each stretch is twice the last, until one gains nothing.
  for (int64_t tries = 1000; !climb.Exhausted(); tries *= 2) {
    const auto before = chain.cost();
    Budget stretch = climb.Stage(1, tries);
    chain.Run(stretch, [](double /*spent*/) { return 0.0; });
    if (chain.cost() == before) break;
  }
  Budget sampling = budget.Stage(0.02, 20 * kRises);
  std::vector<double> rises;
  for (Meter meter(sampling); rises.size() < kRises && meter.Step();) {
    const double rise = chain.SampleChange();
    if (rise > 0 && std::isfinite(rise)) rises.push_back(rise);
  }
  if (rises.empty()) return {.hot = 0, .cold = 0};
  return {.hot = TemperatureAccepting(kAcceptedAtFirst, rises),
          .cold = TemperatureAccepting(kAcceptedAtLast, rises)};
}

}  // namespace shunt::search::internal
