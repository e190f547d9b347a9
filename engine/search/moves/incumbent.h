// The best answer that a search has so far, and the best bound that it has proved.
//
// Invariant: bound() <= cost(), and no answer costs less than bound().

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "../audit.h"
#include "../budget.h"
#include "../hints.h"
#include "../objective.h"
#include "../result.h"
#include "trail.h"

namespace shunt::search::internal {

template <typename State>
class Incumbent {
 public:
  using Costs = Objective<State>;
  using Move = typename State::Move;
  using Value = typename Costs::Value;

  // Only answers that are better than `to_beat` are looked for.
  Incumbent(std::span<const State> starts, Budget& budget, const Hints<State>& hints,
            std::optional<int> turns = {}, std::optional<long double> to_beat = {})
      : starts_(starts), budget_(budget) {
    if (hints.known) {
      if (hints.known_start >= starts.size())
        throw std::invalid_argument("known_start is not one of the starts");
      std::vector<Move> moves = *hints.known;
      const Value cost = CostOfKnown(starts[hints.known_start], moves, turns);
      NoteAnswer(cost, hints.known_start, std::move(moves));
    }
    if (to_beat) {
      const long double cost = Costs::Signed(*to_beat);
      const auto most = static_cast<long double>(cost_);
      const auto wanted = static_cast<Value>(std::clamp<long double>(
          std::integral<Value> ? std::ceil(cost) : cost, -kInfinity<Value>, most));
      if (Costs::IsLess(wanted, cost_)) SetCost(wanted);
    }
    if (hints.on_answer) hints_ = &hints;
    SortStarts(turns);
  }

  [[nodiscard]] std::span<const State> starts() const { return starts_; }
  // The numbers of the starts that are not answers already.
  [[nodiscard]] const std::vector<uint32_t>& open_starts() const { return open_starts_; }

  // The answer's cost, or `to_beat` if that is less.
  [[nodiscard]] Value cost() const { return cost_; }
  // What an answer must cost less than to be of use.
  [[nodiscard]] Value cutoff() const { return cutoff_; }
  [[nodiscard]] Value bound() const { return bound_; }
  [[nodiscard]] bool is_settled() const { return bound_ == cost_; }
  [[nodiscard]] const ResultOf<State>& result() const { return result_; }
  Statistics& statistics() { return result_.statistics; }

  void NoteAnswer(Value cost, size_t start, std::vector<Move> moves) {
    // Rounding adds up along a long answer, which may only have gone round a cycle that gains
    // nothing.
    const auto stretch = static_cast<Value>(Costs::kHasFloats ? 1 : 1 + moves.size() / 128);
    if (cost >= cost_ - (std::integral<Value> ? 0 : Costs::RoundingOf(cost_ * stretch))) return;
    SetCost(cost);
    result_.answer = std::move(moves);
    result_.value = Costs::Signed(cost);
    result_.start = start;
    if (Costs::Exceeds(bound_, cost)) CheckBounds();
    if (bound_ >= cutoff()) result_.bound = Costs::Signed(bound_ = cost);
    budget_.ReportValue(static_cast<double>(result_.value), Costs::kMaximises);
    if (hints_ != nullptr) hints_->on_answer(result_);
  }

  // No answer that has not been found costs less than `least`.
  void NoteBound(Value least) {
    bound_ = least < cutoff() ? std::max(bound_, least) : cost_;
    result_.bound.reset();
    if (!IsFinite(bound_)) return;
    result_.bound = Costs::Signed(bound_);
    budget_.ReportBound(static_cast<double>(*result_.bound), Costs::kMaximises);
  }

  // `unproved` is why the search ended, unless the bound has met the answer.
  ResultOf<State> Finish(End unproved) {
    result_.end = unproved;
    if (is_settled()) result_.end = cost_ == kInfinity<Value> ? End::kNoAnswer : End::kAtLimit;
    if (result_.answer) {
      if (is_settled() && Costs::Signed(result_.value) == cost_) result_.end = End::kOptimal;
      if constexpr (AnyBound<State>) CheckBounds();
    }
    return std::move(result_);
  }

 private:
  void SetCost(Value cost) {
    cost_ = cost;
    cutoff_ = cost - Costs::RoundingOf(cost);
  }

  void SortStarts(std::optional<int> turns) {
    Value least = kInfinity<Value>;
    for (uint32_t number = 0; number < starts_.size(); ++number) {
      Trail<State> start(starts_[number]);
      if (turns == 0 || start.is_goal) {
        NoteAnswer(start.total, number, {});
        continue;
      }
      open_starts_.push_back(number);
      least = std::min(least, start.bound());
    }
    NoteBound(least);
  }

  // A Bound that the answer itself refutes may have pruned better ones, so it proves nothing.
  void CheckBounds() const {
    Trail<State> trail(starts_[result_.start]);
    Value highest = bound_;
    Value scale = 0;  // The largest total on the way, which tells how much rounding to expect.
    for (size_t left = result_.answer->size(); const Move& move : *result_.answer) {
      scale = std::max(scale, std::abs(trail.total));
      if (--left > 0) highest = std::max(highest, trail.Make(move).bound());
    }
    Require(!Costs::Exceeds(highest, Costs::Signed(result_.value), scale), kBoundRule);
  }

  std::span<const State> starts_;
  std::vector<uint32_t> open_starts_;
  Budget& budget_;
  const Hints<State>* hints_ = nullptr;  // Null unless the caller has given an `on_answer`.
  Value cost_ = kInfinity<Value>;
  Value cutoff_ = cost_;
  Value bound_ = -kInfinity<Value>;
  ResultOf<State> result_;
};

}  // namespace shunt::search::internal
