// SolveByIda's main loop: iterative-deepening A* (Korf, 1985).
//
// Invariant: no answer costs less than `bound_`. An iteration that finds nothing within its limit
// raises the bound to the least cost that it cut off, and an answer that meets the bound is
// optimal.

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "../audit.h"
#include "../budget.h"
#include "../hints.h"
#include "../moves/trail.h"
#include "../objective.h"
#include "../result.h"
#include "depth_first.h"
#include "options.h"
#include "shared_iteration.h"
#include "stride.h"

namespace shunt::search::internal {

template <typename State>
class Deepening {
 public:
  using Move = typename State::Move;
  using Value = typename Objective<State>::Value;

  Deepening(State&& start, const IdaOptions& options, const Hints<State>& hints, Budget& budget)
      : options_(options),
        hints_(hints),
        budget_(budget),
        table_(options),
        walker_(std::move(start), table_),
        bound_(walker_.root_cost()) {
    if constexpr (OwnBound<State>)
      bound_ = Sum(bound_, std::max<Value>(Costs::Bound(walker_.root()), 0));
    if (options.min_cost != IdaOptions().min_cost)
      bound_ = std::max<Value>(bound_, options.min_cost);
    if (hints.known) {
      if (hints.known_start != 0)
        throw std::invalid_argument("known_start is not one of the starts");
      answer_ = *hints.known;
      best_ = CostOfKnown(walker_.root(), answer_, {});
    }
  }

  Result<std::vector<Move>, Value> Run() {
    const int64_t work_before = budget_.work();
    Result<std::vector<Move>, Value> result;
    result.end = Deepen();
    result.statistics.work = budget_.work() - work_before;
    if (result.end != End::kNoAnswer) result.bound = result.end == End::kOptimal ? best_ : bound_;
    if (best_ < kInfinity<Value>) {
      Require(!Costs::Exceeds(bound_, best_, walker_.root_cost()),
              best_ < options_.min_cost ? "no answer may cost less than min_cost" : kBoundRule);
      result.answer = std::move(answer_);
      result.value = best_;
      budget_.ReportValue(static_cast<double>(best_));
    }
    return result;
  }

 private:
  using Costs = Objective<State>;

  End Deepen() {
    const Value max_cost =
        options_.max_cost == IdaOptions::kNoMaxCost ? kInfinity<Value> : options_.max_cost;
    while (Costs::IsLess(bound_, best_)) {
      budget_.ReportBound(static_cast<double>(bound_));
      if (Costs::IsLess(max_cost, bound_)) return End::kAtLimit;
      const Value limit = stride_.LimitFrom(bound_, std::clamp(max_cost, bound_, MostOfUse()));
      if constexpr (HasSetBound<State>) {
        if (!walker_.root().SetBound(limit)) break;
      }
      if (!(limit == bound_ ? SearchAtBound() : SearchAbove(limit))) return End::kOutOfBudget;
    }
    return best_ < kInfinity<Value> ? End::kOptimal : End::kNoAnswer;
  }

  // The greatest cost that would better the answer.
  [[nodiscard]] Value MostOfUse() const { return JustBelow(best_ - Costs::RoundingOf(best_)); }

  // These two return false if the budget has run out.
  bool SearchAtBound() {
    const WalkEnd end = Iterate(bound_, budget_);
    if (end == WalkEnd::kTooDeep) {
      throw std::length_error(
          "IDA* has gone thousands of moves deep, which is past its limit; if moves form a cycle, "
          "give a Key() or == so that it can be seen");
    }
    return end != WalkEnd::kOutOfBudget;
  }

  bool SearchAbove(Value limit) {
    Budget quota = budget_.Stage(1, stride_.quota());
    const WalkEnd end = Iterate(limit, quota);
    if (end == WalkEnd::kRefuted || end == WalkEnd::kFound) return true;
    stride_.NoteTooFar();
    return !budget_.Exhausted();
  }

  WalkEnd Iterate(Value limit, Budget& budget) {
    const bool alone = options_.threads == 1 || budget.repeatable();
    const int64_t quota =
        alone ? kUnlimitedWork : std::max<int64_t>(options_.nodes_before_split, 1);
    const int64_t work_before = budget.work();
    limit = std::min(limit + Costs::RoundingOf(limit), MostOfUse());
    table_.BeginIteration();
    auto walk = walker_.Search({}, limit, quota, budget);
    if (walk.end == WalkEnd::kSplit) {
      walk = SharedIteration<State>(limit, quota)
                 .Finish(std::move(walk), walker_.root(), table_, options_.threads, budget);
    }
    if (walk.end == WalkEnd::kFound) {
      best_ = walk.cost;
      answer_ = std::move(walk.paths.front());
      stride_.NoteFound(best_ - bound_);
      if (hints_.on_answer)
        hints_.on_answer({.answer = answer_, .value = best_, .bound = std::min(bound_, best_)});
    } else if (walk.end == WalkEnd::kRefuted && HasSetBound<State>) {
      bound_ = limit + 1;  // A state that prunes for itself hides how far its moves overshot.
    } else if (walk.end == WalkEnd::kRefuted) {
      stride_.NoteRefuted(Sum(walk.least_cut, -bound_), budget.work() - work_before);
      bound_ = walk.least_cut;
    }
    return walk.end;
  }

  const IdaOptions& options_;
  const Hints<State>& hints_;
  Budget& budget_;
  TranspositionTable<State> table_;
  DepthFirst<State> walker_;
  Stride<Value> stride_;
  Value bound_;
  Value best_ = kInfinity<Value>;  // The cost of `answer_`.
  std::vector<Move> answer_;
};

}  // namespace shunt::search::internal
