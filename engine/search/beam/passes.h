// Plays passes of the beam, from the starts until no position is left.
//
// Invariant: an answer that a whole pass did not find is no better than the best one known, or goes
// through a position among the pass's Losses. So their least bound is a bound on every answer.

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "../budget.h"
#include "../moves/incumbent.h"
#include "greedy.h"
#include "layers.h"
#include "options.h"
#include "pacer.h"

namespace shunt::search::internal {

struct PassPlan {
  double width = 1;
  // Until the pass has dropped a position, its layers may swell to this width.
  double swollen_width = width;
  double until = 1;  // The fraction of the budget that may be spent when it ends.
};

// What kept a pass from holding every position, from the least to the most pressing.
enum class Limit { kNone, kWidth, kBudget, kMemory };

struct Pass {
  Limit limit = Limit::kNone;
  double widest = 0;  // The size of the pass's largest layer.
  double cost = 0;    // The fraction of the budget that the pass took.
};

template <typename State>
class Passes {
 public:
  Passes(const BeamSettings& settings, Layers<State>& layers, Incumbent<State>& best,
         Budget& budget)
      : settings_(settings), layers_(layers), best_(best), budget_(budget), pacer_(budget) {}

  // Whether the caller has no answer yet, and may be promised one.
  [[nodiscard]] bool owes_answer() const {
    return !best_.result().answer && !settings_.to_beat && !best_.is_settled();
  }

  // The width that a pass could keep to, if it were to end with the fraction `until` of the budget
  // spent.
  double AffordableWidth(double until) {
    const int known = std::max(answer_depth_, last_depth_);
    pacer_.Plan(AnyIsGoal<State> && known > 0 ? known : settings_.turns.value_or(0),
                settings_.turns.value_or(kInfinity<int>), until);
    return pacer_.first_width();
  }

  // A pass that walks in circles in vain is played again, with all its positions remembered.
  Pass Play(const PassPlan& plan) {
    const Value before = best_.cost();
    const Pass first = PlayOnce(plan, false);
    const bool has_gained = best_.is_settled() || (layers_.is_over() && best_.cost() < before);
    if (!layers_.memory().is_circling() || has_gained) return first;
    const Pass second = PlayOnce(plan, true);
    return {std::max(first.limit, second.limit), second.widest, first.cost + second.cost};
  }

 private:
  using Value = typename Layers<State>::Value;

  // With no `turns`, a pass may be lost in an endless space. Past kMostGreedyMoves it may take only
  // a part of the budget that was left, and at most `most_moves_`, which doubles each time.
  static constexpr double kShareWhenDeep = 0.25;
  static constexpr double kMostSwelling = 2.5;  // The most that a layer may grow on the one before.

  // Under a coarse Hash a pass may only seem to circle, so it goes on while it is short enough to
  // better the answer.
  bool is_circling() {
    return layers_.memory().is_circling() && layers_.depth() >= 2 * answer_depth_;
  }

  Pass PlayOnce(const PassPlan& plan, bool keeps_all) {
    AffordableWidth(plan.until);
    spent_before_ = pacer_.spent();
    layers_.memory().KeepAll(keeps_all);
    layers_.Reset(best_.starts(), best_.open_starts());
    ++passes_;
    Pass pass;
    Losses<State> losses;
    bool is_whole = true;  // Whether every position that it kept has been expanded.
    while (!layers_.is_over() && !is_circling() && !best_.is_settled()) {
      const auto parents = static_cast<int64_t>(layers_.size());
      const auto [width, limit] = NextWidth(plan, !layers_.MayBeat(losses.dropped, best_.cutoff()));
      if (width == 0) {
        pass.limit = std::max(pass.limit, limit);
        break;
      }
      auto step = layers_.Advance(width, best_.cutoff(), plan.width == 1 && owes_answer());
      if (step.answer < best_.cutoff()) answer_depth_ = layers_.depth();
      best_.NoteAnswer(step.answer, step.start, std::move(step.moves));
      losses.Add(step.losses);
      if (step.losses.dropped < kInfinity<Value>) pass.limit = std::max(pass.limit, limit);
      if (step.parents < parents) {
        is_whole = false;
        pass.limit = std::max(pass.limit, budget_.Exhausted() ? Limit::kBudget : Limit::kMemory);
      }
      pass.widest = std::max(pass.widest, static_cast<double>(parents));
      pacer_.NoteLayer(step.parents, step.report.children);
      step.report.pass = passes_;
      if (settings_.on_layer) settings_.on_layer(step.report);
    }
    pacer_.EndPass();
    pass.cost = pacer_.spent() - spent_before_;
    last_depth_ = layers_.depth();
    if (layers_.least_moves() >= most_moves_) most_moves_ *= 2;
    if (is_whole && layers_.is_over()) {
      if (layers_.bounded() || losses.least() == kInfinity<Value>) best_.NoteBound(losses.least());
      if (!layers_.MayBeat(losses.dropped, best_.cutoff())) pass.limit = Limit::kNone;
    }
    return pass;
  }

  // The width of the next layer, or 0 if the pass must end, and what limits it.
  std::pair<size_t, Limit> NextWidth(const PassPlan& plan, bool may_prove) {
    const int depth = layers_.depth();
    const size_t size = layers_.size();
    const bool is_deep =
        !settings_.turns && layers_.least_moves() >= kMostGreedyMoves && depth >= 2 * answer_depth_;
    if (is_deep && (layers_.least_moves() >= most_moves_ ||
                    pacer_.spent() >= std::lerp(spent_before_, 1.0, kShareWhenDeep)))
      return {0, Limit::kWidth};
    // A pass that the clock has caught ends greedily, rather than being thrown away. While an
    // answer is owed, the first pass and the greedy one do so whatever it costs. With Turns that is
    // too slow.
    const size_t least =
        !MoveTurns<State> && !is_deep && owes_answer() && (plan.width == 1 || passes_ == 1) ? 1 : 0;
    if (static_cast<int64_t>(size) > budget_.work_left()) return {least, Limit::kBudget};
    if (budget_.Interrupted())
      return {!MoveTurns<State> && depth < last_depth_ ? 1 : least, Limit::kBudget};

    const double swollen = may_prove ? kMostSwelling * static_cast<double>(size) : 0;
    const double wanted = std::clamp(swollen, plan.width, plan.swollen_width);
    const double paid = std::clamp(pacer_.WidthAt(depth + 1, size, may_prove), 1.0, wanted);
    const size_t room = layers_.MaxWidth();
    if (static_cast<double>(room) < std::floor(paid))
      return {std::max(room, least), Limit::kMemory};
    return {static_cast<size_t>(paid), paid < wanted ? Limit::kBudget : Limit::kWidth};
  }

  const BeamSettings& settings_;
  Layers<State>& layers_;
  Incumbent<State>& best_;
  Budget& budget_;
  Pacer pacer_;
  double spent_before_ = 0;  // The fraction that was spent when this pass began.
  int passes_ = 0;
  int last_depth_ = 0;    // The number of layers of the last pass.
  int answer_depth_ = 0;  // The depth of the best answer that a pass has found.
  int64_t most_moves_ = 50'000;
};

}  // namespace shunt::search::internal
