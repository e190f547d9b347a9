// SolveByBeam: complete anytime beam search (Zhang, 1998). It makes a greedy pass and then ever
// wider ones, and the last takes what is left of the budget.
//
// Invariant: an answer that a whole pass did not find is no better than the best one known, or goes
// through a position among the pass's Losses. So their least bound is a bound on every answer.

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "../budget.h"
#include "../moves/incumbent.h"
#include "../moves/trail.h"
#include "../objective.h"
#include "../result.h"
#include "layers.h"
#include "options.h"
#include "pacer.h"

namespace shunt::search::internal {

template <typename State>
class WideningBeam {
 public:
  using Value = typename Layers<State>::Value;

  WideningBeam(std::span<const State> starts, const BeamSettings& settings, Layers<State>& layers,
               Incumbent<State>& best, Budget& budget)
      : starts_(starts),
        settings_(settings),
        layers_(layers),
        best_(best),
        budget_(budget),
        pacer_(budget) {
    Value least = kNone;
    for (uint32_t number = 0; number < starts.size(); ++number) {
      Trail<State> start(starts[number]);
      if (settings.turns == 0 || start.is_goal) {
        best_.NoteAnswer(start.total, number, {});
        continue;
      }
      open_starts_.push_back(number);
      if constexpr (OwnBound<State>)
        least = std::min(least, Sum(start.total, Goal::Bound(start.state)));
    }
    if constexpr (OwnBound<State>) best_.NoteBound(least);
  }

  // Returns why it ended, if that is not with a proof.
  End Run() {
    const double widest = settings_.width.value_or(std::numeric_limits<int>::max());
    for (double width = std::min<double>(settings_.first_width.value_or(1), widest);;) {
      short_of_budget_ = short_of_memory_ = false;
      if (!best_.is_settled()) RunPass(width);
      if (best_.is_settled() || had_room_for_all_) return End::kUnconfirmed;
      if (budget_.Exhausted() || std::ssize(open_starts_) > budget_.work_left())
        return End::kOutOfBudget;
      if (short_of_memory_) return End::kOutOfMemory;
      if (width >= widest && !short_of_budget_) return End::kAtLimit;
      if (has_answer()) pacer_.Reserve(settings_.neighbourhood_share);
      const double affordable = pacer_.AffordableWidth(0);
      if (has_answer() && affordable < mean_width_ + 1) return End::kOutOfBudget;
      width *= kGrowth;
      // The last pass has room to widen, in case it goes faster than expected.
      is_last_pass_ = has_answer() && (settings_.width || affordable < kLastPassRatio * width);
      width = std::min(is_last_pass_ ? 2 * affordable : width, widest);
    }
  }

 private:
  using Goal = Objective<State>;

  static constexpr Value kNone = kInfinity<Value>;
  static constexpr double kGrowth = 4;
  // A pass takes all that is left once that would not pay for this many of the next width.
  static constexpr double kLastPassRatio = 8;
  static constexpr double kMostSwelling = 2.5;  // From one layer of a proof to the next.
  // With no `turns`, a pass may be lost in an endless space. Past this depth it may take only a
  // part of the budget that was left, and only so many layers, which double with each pass that is
  // lost.
  static constexpr int kSureDepth = 10'000;
  static constexpr double kShareWhenDeep = 0.25;
  static constexpr int64_t kFirstMaxDepth = 50'000;

  [[nodiscard]] bool has_answer() const { return best_.result().answer.has_value(); }

  void RunPass(double most) {
    const int64_t work_before = best_.statistics().work;
    const double spent_before = budget_.FractionSpent();
    layers_.Reset(starts_, open_starts_);
    Losses<Value> losses;
    bool whole = true;  // Whether every position that it kept has been expanded.
    while (layers_.size() > 0) {
      const auto parents = static_cast<int64_t>(layers_.size());
      const bool may_prove = !layers_.MayBeat(losses.dropped, best_.cost());
      const size_t width = MayGoOn(most, spent_before) ? NextWidth(most, may_prove) : 0;
      if (width == 0) break;
      auto step = layers_.Advance(width, best_.cost(), best_.statistics());
      best_.NoteAnswer(step.answer, step.start, std::move(step.moves));
      losses.Add(step.losses);
      whole = whole && step.parents == parents;
      pacer_.NoteLayer(step.parents, step.children);
    }
    pacer_.EndPass();
    if (layers_.depth() == max_depth_) max_depth_ *= 2;
    mean_width_ =
        static_cast<double>(best_.statistics().work - work_before) / std::max(layers_.depth(), 1);
    if (!whole || layers_.size() > 0) return;
    if (layers_.bounded() || losses.least() == kNone) best_.NoteBound(losses.least());
    had_room_for_all_ = !layers_.MayBeat(losses.dropped, best_.cost());
  }

  bool MayGoOn(double most, double spent_before) {
    const int depth = layers_.depth();
    // The greedy pass is the promise of an answer, so the budget does not stop it.
    const bool is_greedy = most == 1 && !settings_.first_width;
    if (is_greedy && (settings_.turns || (depth < kSureDepth && !has_answer()))) return true;
    if (static_cast<int64_t>(layers_.size()) > budget_.work_left()) {
      short_of_budget_ = true;
      return false;
    }
    // A pass that the clock has caught ends greedily, rather than being thrown away.
    if (budget_.Interrupted()) return depth < pacer_.last_depth();
    return settings_.turns || depth < kSureDepth ||
           (depth < max_depth_ &&
            budget_.FractionSpent() < std::lerp(spent_before, 1.0, kShareWhenDeep));
  }

  size_t NextWidth(double most, bool may_prove) {
    const size_t size = layers_.size();
    double affordable = std::max(pacer_.AffordableWidth(layers_.depth() + 1, size), 1.0);
    // The pacer expects every layer to be full, but those of a proof swell and shrink again. So a
    // last pass that has dropped nothing may overspend, unless it grows too fast to be finished.
    if (may_prove && is_last_pass_) {
      const double swollen = std::min(kMostSwelling * static_cast<double>(size),
                                      pacer_.AffordableParents(size) / kMostSwelling);
      affordable = std::max(affordable, swollen);
      most = std::min<double>(std::max(most, swollen), settings_.width.value_or(kInfinity<int>));
    }
    if (budget_.Interrupted()) affordable = 1;
    const auto room = static_cast<double>(layers_.MaxWidth());
    short_of_budget_ = short_of_budget_ || affordable < std::min(most, room);
    short_of_memory_ = short_of_memory_ || room < std::min(most, affordable);
    return static_cast<size_t>(std::min({most, affordable, room}));
  }

  std::span<const State> starts_;
  const BeamSettings& settings_;
  Layers<State>& layers_;
  Incumbent<State>& best_;
  Budget& budget_;
  Pacer pacer_;
  std::vector<uint32_t> open_starts_;
  int64_t max_depth_ = kFirstMaxDepth;
  double mean_width_ = 0;  // The mean width of the last pass.
  bool is_last_pass_ = false;
  bool short_of_budget_ = false;
  bool short_of_memory_ = false;
  bool had_room_for_all_ = false;  // Whether a wider pass would be the same as the last.
};

}  // namespace shunt::search::internal
