// Finds a problem's temperatures by cooling it once, quickly, from where it moves freely to where
// it is frozen. Every measure here is a ratio, so the scale of the costs does not matter.
//
// Time is of use at a temperature where most rises are refused, but some as large as the
// temperature are still accepted: there the answer's structure is being settled. A problem whose
// costs are of several sizes has several such ranges. Two thirds of the time are shared among them
// evenly. The rest goes by the temperature, since a mistake that freezes in costs about that much.

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <vector>

#include "../budget.h"
#include "chain.h"

namespace shunt::search::internal {

// The rises that a chain accepted at one temperature.
struct Rung {
  void NoteTry() { ++tries; }
  void NoteChange(double rise) {
    if (rise <= 0 || !std::isfinite(rise)) return;
    ++rises;
    squares += (rise / temperature) * (rise / temperature);
    largest = std::max(largest, rise);
  }
  [[nodiscard]] double acceptance() const { return rises / tries; }

  double temperature = 0;
  double tries = 1e-9;
  double rises = 0;
  double squares = 0;  // The sum of the squared rises, in units of the temperature.
  double largest = 0;
};

// The temperature as a function of the share of the budget that is spent.
class Cooling {
 public:
  // A search is *in haste* if its budget is too short for a climb to come to rest. It then has
  // little time to recover from melting, so it starts at no more than this share of the highest
  // acceptance.
  static constexpr double kFreedomInHaste = 0.25;

  // `rungs` go from hot to cold.
  Cooling(const std::vector<Rung>& rungs, bool is_in_haste) : end_(is_in_haste ? 0.65 : 1) {
    if (rungs.empty()) return;
    const double free = std::ranges::max(rungs, {}, &Rung::acceptance).acceptance();
    std::vector<double> even;
    std::vector<double> by_size;
    for (const Rung& rung : rungs) {
      const double freedom = rung.acceptance() / free;
      if (even.empty() && is_in_haste && freedom > kFreedomInHaste) continue;
      temperatures_.push_back(rung.temperature);
      // A chain that moves freely accepts rises whose mean square is 2.
      const double liveliness = rung.squares / rung.tries / (2 * free);
      even.push_back((1 - freedom) * (1 - freedom) * std::min(liveliness / kLively, 1.0));
      by_size.push_back(even.back() * rung.temperature);
    }
    const double all_even = std::reduce(even.begin(), even.end());
    const double all_by_size = std::reduce(by_size.begin(), by_size.end());
    if (!(all_even > 0 && all_by_size > 0)) temperatures_.clear();
    for (size_t index = 0; index < temperatures_.size(); ++index)
      ends_.push_back((index > 0 ? ends_.back() : 0) +
                      (2 * even[index] / all_even + by_size[index] / all_by_size) / 3);
  }

  double operator()(double spent) const {
    spent /= end_;
    const auto end = std::ranges::upper_bound(ends_, spent);
    if (end == ends_.end())
      return temperatures_.empty() ? 0 : temperatures_.back() / std::sqrt(kStep);
    const double start = end == ends_.begin() ? 0 : end[-1];
    return temperatures_[end - ends_.begin()] *
           std::pow(kStep, 0.5 - (spent - start) / (*end - start));
  }

  static constexpr double kStep = 1.5;  // The ratio of one rung's temperature to the next one's.

 private:
  static constexpr double kLively = 0.1;  // Below this, a rung's share falls with its liveliness.

  double end_;  // In haste a long time is left for settling at the coldest.
  std::vector<double> temperatures_;
  std::vector<double> ends_;  // The progress at which each temperature ends.
};

// Climbs, accepting no rise. Returns whether the chain has come to rest within the budget.
template <typename State>
bool Climb(Chain<State>& chain, Budget budget) {
  // Each stretch is twice the last, until one adds next to nothing to what has been gained.
  constexpr double kNextToNothing = 0.02;
  const auto start = static_cast<double>(chain.cost());
  for (int64_t tries = 250;; tries *= 2) {
    const auto before = static_cast<double>(chain.cost());
    Budget stretch = budget.Stage(1, tries);
    chain.Run(stretch, [](double /*spent*/) { return 0.0; });
    if (budget.Exhausted()) return false;
    const auto after = static_cast<double>(chain.cost());
    if (!(before - after > kNextToNothing * (start - after))) return true;
  }
}

struct Calibration {
  Cooling cooling;
  int runs;  // How many times to cool, each in an equal part of the budget.
};

// Calibration takes up to a fifth of the budget, and usually about a twentieth.
template <typename State>
Calibration Calibrate(Chain<State>& chain, Budget& budget) {
  constexpr double kShareOfTheLadder = 0.15;
  constexpr double kShareOfARung = 0.002;
  constexpr int64_t kFewestTries = 50;
  constexpr int64_t kTriesOfASmallClimb = 16'000;
  constexpr size_t kMostRungs = 100;
  constexpr double kFrozen = 0.002;  // A chain is frozen below this share of its molten acceptance.

  Climb(chain, budget.Stage(0.01));
  Budget ladder = budget.Stage(kShareOfTheLadder);
  const auto measure = [&](double temperature) {
    Rung rung{temperature};
    const auto constant = [=](double /*spent*/) { return temperature; };
    Budget share =
        ladder.Stage(kShareOfARung / kShareOfTheLadder, budget.is_limited() ? 200'000 : 2000);
    chain.Run(share, constant, rung);
    Budget more = ladder.Stage(1, std::max<int64_t>(kFewestTries - share.work(), 0));
    chain.Run(more, constant, rung);
    return rung;
  };
  const double cost = std::abs(static_cast<double>(chain.cost()));
  const Rung molten = measure(std::max(IsFinite(chain.cost()) ? cost : 0, 1e8));
  const int64_t work_before = budget.work();
  const bool has_time = Climb(chain, budget.Stage(0.02));
  // In a small problem luck decides which valley a cooling ends in, and a slower one hardly helps.
  const bool is_small = has_time && budget.work() - work_before < kTriesOfASmallClimb;
  std::vector<Rung> rungs;
  for (double temperature = molten.largest;
       temperature > 0 && rungs.size() < kMostRungs && !chain.AtGoal();) {
    const Rung& rung = rungs.emplace_back(measure(temperature));
    if (ladder.Exhausted() || rung.acceptance() <= kFrozen * molten.acceptance()) break;
    // In haste the ladder hurries past the rungs that will get no time.
    const bool is_wasted =
        !has_time && rung.acceptance() > 2 * Cooling::kFreedomInHaste * molten.acceptance();
    temperature = std::min(temperature / std::pow(Cooling::kStep, is_wasted ? 3 : 1), rung.largest);
  }
  return {{rungs, !has_time}, is_small ? 3 : 1};
}

}  // namespace shunt::search::internal
