// SolveByBeam's rule of pacing, after complete anytime beam search (Zhang, 1998).
//
// Each pass is four times as wide as the last for as long as that may soon bring a first answer or
// a proof, so the work to those does not depend on the budget. Otherwise the narrow passes only
// scout, on a sixteenth of the budget, and one wide pass has the rest. Any pass is narrowed to what
// the budget can pay for, and what is too little for a wider one goes to the neighbourhoods.

#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>

#include "../budget.h"
#include "../moves/incumbent.h"
#include "../result.h"
#include "layers.h"
#include "neighbourhood_search.h"
#include "options.h"
#include "pacer.h"
#include "passes.h"

namespace shunt::search::internal {

struct BeamEnd {
  End end;  // Why the search ended, if that is not with a proof.
  // There is no answer, and a coarse Hash may have made the way to one look like a circle.
  bool may_be_misled;
};

template <typename State>
class WideningBeam {
 public:
  WideningBeam(const BeamSettings& settings, Incumbent<State>& best, Budget& budget)
      : settings_(settings),
        best_(best),
        budget_(budget),
        layers_(settings, budget, best.statistics()),
        passes_(settings, layers_, best, budget),
        neighbourhoods_(layers_, best, budget) {}

  BeamEnd Run() {
    const End end = Widen();
    // Greedy play is the promise of an answer, whatever became of the other passes.
    if (passes_.owes_answer() && settings_.first_width > 1) passes_.Play({});
    if constexpr (MoveTurns<State>) {
      if (passes_.owes_answer()) PlayGreedily(best_, settings_.turns);
    }
    const bool has_rest =
        settings_.neighbourhood_share > 0 || (!settings_.width && end == End::kOutOfMemory);
    if (has_rest && budget_.is_limited()) neighbourhoods_.Run();
    return {end, passes_.owes_answer() && layers_.memory().has_trusted_hash()};
  }

 private:
  // What a slightly wider pass may bring: a first answer or one that meets a near bound, or else a
  // bound that rises to meet the answer.
  enum class Prospect { kNothing, kAnswer, kBound };

  static constexpr double kGrowth = 4;
  static constexpr double kShareForScouting = 1.0 / 16;

  End Widen() {
    const double most = settings_.width.value_or(kInfinity<int>);
    const double scouting_ends = budget_.FractionSpent() + kShareForScouting * allowance_;
    double width = std::min<double>(settings_.first_width.value_or(1), most);
    while (!best_.is_settled()) {
      const double swollen = prospect_ == Prospect::kBound ? kGrowth * width : width;
      const Pass pass = passes_.Play({width, swollen, EndOfPass()});
      if (pass.limit == Limit::kNone) break;
      if (pass.limit == Limit::kMemory) return End::kOutOfMemory;
      if (pass.limit == Limit::kWidth && width == settings_.width) return End::kAtLimit;
      JudgeProspect();
      if (passes_.AffordableWidth(EndOfPass()) <= pass.widest) neighbourhoods_.Run();
      if (Pacer::IsSpent(budget_) || std::ssize(best_.open_starts()) > budget_.work_left())
        return End::kOutOfBudget;
      const bool scouts =
          !settings_.width && budget_.FractionSpent() + kGrowth * pass.cost < scouting_ends;
      width = scouts || prospect_ != Prospect::kNothing ? std::min(kGrowth * width, most) : most;
    }
    return End::kUnconfirmed;
  }

  // The first three passes that have an answer decide the prospect, since no budget changes those.
  void JudgeProspect() {
    constexpr double kNear = 0.1;  // A bound is near within this part of the answer's cost.
    // A bound will soon meet the answer if the gap is at most this many times its rise in those
    // passes.
    constexpr double kRisesToMeet = 16;
    if (!best_.result().answer || ++judged_passes_ > 3) return;
    const auto cost = static_cast<double>(best_.cost());
    const auto bound = static_cast<double>(best_.bound());
    const double unit = std::integral<decltype(best_.cost())> ? 1 : 0;
    if (judged_passes_ == 1) first_bound_ = bound;
    prospect_ = Prospect::kNothing;
    if (settings_.width || !IsFinite(best_.bound())) return;
    if (cost - bound <= kRisesToMeet * (bound - first_bound_)) prospect_ = Prospect::kBound;
    if (cost - bound <= std::max(kNear * std::abs(cost), unit)) prospect_ = Prospect::kAnswer;
  }

  // The fraction of the budget that may be spent when the next pass ends. The wide pass is charged
  // for all the scouting that there might have been, so that more budget never makes it narrower.
  [[nodiscard]] double EndOfPass() const {
    const bool reserves = best_.result().answer && !neighbourhoods_.has_run();
    const double share = reserves ? settings_.neighbourhood_share : 0;
    const double end = Pacer::WholeOf(budget_) - share * allowance_;
    if (settings_.width || prospect_ != Prospect::kNothing) return end;
    return std::min(end, budget_.FractionSpent() + (1 - share - kShareForScouting) * allowance_);
  }

  const BeamSettings& settings_;
  Incumbent<State>& best_;
  Budget& budget_;
  Layers<State> layers_;
  Passes<State> passes_;
  NeighbourhoodBeam<State> neighbourhoods_;
  // The fraction of the budget that this search may spend.
  double allowance_ = Pacer::WholeOf(budget_) - budget_.FractionSpent();
  Prospect prospect_ = Prospect::kAnswer;
  int judged_passes_ = 0;
  double first_bound_ = 0;
};

// If a Hash may have misled the beam, a short trial that remembers nothing finds out.
template <typename State>
End RunBeam(const BeamSettings& settings, Incumbent<State>& best, Budget& budget) {
  // Each beam gives back its memory before the next begins.
  const auto [end, may_be_misled] = WideningBeam(settings, best, budget).Run();
  if (!may_be_misled) return end;
  BeamSettings forgetful = settings;
  forgetful.remember = false;
  Budget trial = budget.Stage(1, 50'000 + 16 * best.statistics().work);
  WideningBeam(forgetful, best, trial).Run();
  return best.result().answer ? RunBeam(forgetful, best, budget) : end;
}

}  // namespace shunt::search::internal
