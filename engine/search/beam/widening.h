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

#include "../audit.h"
#include "../budget.h"
#include "../objective.h"
#include "../result.h"
#include "layers.h"
#include "options.h"
#include "pacer.h"

namespace shunt::search::internal {

template <typename State>
class WideningBeam {
 public:
  using Move = typename State::Move;
  using Value = typename Layers<State>::Value;

  WideningBeam(std::span<const State> starts, const BeamSettings& settings, Budget& budget)
      : starts_(starts),
        settings_(settings),
        budget_(budget),
        layers_(starts, settings, budget),
        pacer_(budget),
        best_(ValueToBeat(settings)) {
    Value least = kNone;
    for (uint32_t number = 0; number < starts.size(); ++number) {
      State start = starts[number];
      const Value total = Goal::TotalOfStart(start);
      bool is_answer = settings.turns == 0;
      if constexpr (OwnIsGoal<State>) is_answer = is_answer || start.IsGoal();
      if (is_answer) {
        NoteAnswer(total, number, {});
        continue;
      }
      open_starts_.push_back(number);
      if constexpr (OwnBound<State>) least = std::min(least, Sum(total, Goal::Bound(start)));
    }
    if constexpr (OwnBound<State>) NoteBound(least);
  }

  Result<std::vector<Move>, Value> Run() {
    result_.end = Widen();
    if (result_.answer) {
      if constexpr (AnyBound<State>) CheckBoundsAlong(*result_.answer);
      result_.value = Goal::Signed(best_);
    }
    if (IsFinite(bound_)) result_.bound = Goal::Signed(bound_);
    return std::move(result_);
  }

 private:
  using Goal = Objective<State>;

  static constexpr Value kNone = kInfinity<Value>;
  static constexpr double kGrowth = 4;
  // A pass takes all that is left once that would not pay for this many of the next width.
  static constexpr double kLastPassRatio = 8;
  // With no `turns`, a pass may be lost in an endless space. Past this depth it may take only a
  // part of the budget that was left, and only so many layers, which double with each pass that is
  // lost.
  static constexpr int kSureDepth = 10'000;
  static constexpr double kShareWhenDeep = 0.25;
  static constexpr int64_t kFirstMaxDepth = 50'000;

  static Value ValueToBeat(const BeamSettings& settings) {
    if (!settings.to_beat) return kNone;
    const long double cost = Goal::Signed(*settings.to_beat);
    const auto infinity = static_cast<long double>(kNone);
    return static_cast<Value>(
        std::clamp(std::integral<Value> ? std::ceil(cost) : cost, -infinity, infinity));
  }

  End Widen() {
    const double widest = settings_.width.value_or(std::numeric_limits<int>::max());
    for (double width = std::min<double>(settings_.first_width.value_or(1), widest);;) {
      short_of_budget_ = short_of_memory_ = false;
      if (bound_ < best_) RunPass(width);
      if (bound_ == best_) {
        if (result_.answer) return End::kOptimal;
        return best_ == kNone ? End::kNoAnswer : End::kAtLimit;
      }
      if (had_room_for_all_) return End::kUnconfirmed;
      if (budget_.Exhausted() || std::ssize(open_starts_) > budget_.work_left())
        return End::kOutOfBudget;
      if (short_of_memory_) return End::kOutOfMemory;
      if (width >= widest && !short_of_budget_) return End::kAtLimit;
      const double affordable = pacer_.AffordableWidth(0);
      if (result_.answer && affordable < mean_width_ + 1) return End::kOutOfBudget;
      width *= kGrowth;
      // The last pass has room to widen, in case it goes faster than expected.
      if (result_.answer && (settings_.width || affordable < kLastPassRatio * width))
        width = 2 * affordable;
      width = std::min(width, widest);
    }
  }

  void RunPass(double most) {
    const int64_t work_before = result_.statistics.work;
    const double spent_before = budget_.FractionSpent();
    layers_.Reset(open_starts_);
    Losses<Value> losses;
    bool whole = true;  // Whether every position that it kept has been expanded.
    while (layers_.size() > 0) {
      const auto parents = static_cast<int64_t>(layers_.size());
      const size_t width = MayGoOn(most, spent_before) ? NextWidth(most) : 0;
      if (width == 0) break;
      auto step = layers_.Advance(width, best_);
      NoteAnswer(step.answer, step.start, std::move(step.moves));
      losses.Add(step.losses);
      whole = whole && step.parents == parents;
      pacer_.NoteLayer(step.parents, step.children);
      result_.statistics.work += step.parents;
      result_.statistics.children += step.children;
      result_.statistics.width = std::max(result_.statistics.width, parents);
      result_.statistics.threads = std::max(result_.statistics.threads, step.lanes);
    }
    pacer_.EndPass();
    if (layers_.depth() == max_depth_) max_depth_ *= 2;
    mean_width_ =
        static_cast<double>(result_.statistics.work - work_before) / std::max(layers_.depth(), 1);
    if (!whole || layers_.size() > 0) return;
    if (layers_.bounded() || losses.least() == kNone) NoteBound(losses.least());
    had_room_for_all_ = losses.dropped >= (layers_.bounded() ? best_ : kNone);
  }

  bool MayGoOn(double most, double spent_before) {
    const int depth = layers_.depth();
    // The greedy pass is the promise of an answer, so the budget does not stop it.
    const bool is_greedy = most == 1 && !settings_.first_width;
    if (is_greedy && (settings_.turns || (depth < kSureDepth && !result_.answer))) return true;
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

  size_t NextWidth(double most) {
    const double affordable =
        budget_.Interrupted()
            ? 1
            : std::max(pacer_.AffordableWidth(layers_.depth() + 1, layers_.size()), 1.0);
    const auto room = static_cast<double>(layers_.MaxWidth());
    short_of_budget_ = short_of_budget_ || affordable < std::min(most, room);
    short_of_memory_ = short_of_memory_ || room < std::min(most, affordable);
    return static_cast<size_t>(std::min({most, affordable, room}));
  }

  void NoteAnswer(Value total, uint32_t start, std::vector<Move> moves) {
    if (total >= best_) return;
    Require(!Goal::Exceeds(bound_, total), kBoundRule);
    best_ = total;
    result_.answer = std::move(moves);
    result_.start = start;
    bound_ = std::min(bound_, best_);
    budget_.ReportValue(static_cast<double>(Goal::Signed(best_)), Goal::kMaximises);
  }

  // Nothing that has not been found costs less.
  void NoteBound(Value least) {
    bound_ = std::max(bound_, std::min(least, best_));
    if (IsFinite(bound_))
      budget_.ReportBound(static_cast<double>(Goal::Signed(bound_)), Goal::kMaximises);
  }

  // A Bound that the answer itself refutes may have pruned better ones, so it proves nothing.
  void CheckBoundsAlong(const std::vector<Move>& moves) const {
    State state = starts_[result_.start];
    Value total = Goal::Total(state);
    for (size_t made = 0; made + 1 < moves.size(); ++made) {
      Child<State> child(state, moves[made], total);
      state.Apply(moves[made]);
      child.Complete(state);
      total = child.total();
      Require(!Goal::Exceeds(child.bound(), best_, total), kBoundRule);
    }
  }

  std::span<const State> starts_;
  const BeamSettings& settings_;
  Budget& budget_;
  Layers<State> layers_;
  Pacer pacer_;
  std::vector<uint32_t> open_starts_;
  int64_t max_depth_ = kFirstMaxDepth;
  double mean_width_ = 0;  // Of the last pass.
  bool short_of_budget_ = false;
  bool short_of_memory_ = false;
  bool had_room_for_all_ = false;  // Whether a wider pass would be the same as the last.

  Value best_;
  Value bound_ = -kNone;
  Result<std::vector<Move>, Value> result_;
};

}  // namespace shunt::search::internal
