// The order in which A* expands its positions.

#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>

#include "../moves/child.h"
#include "../numbers.h"
#include "../objective.h"

namespace shunt::search::internal {

template <typename State>
class Priorities {
 public:
  using Costs = Objective<State>;
  using Value = typename Costs::Value;

  explicit Priorities(double weight) : weight_(weight) {}

  static uint32_t NodeOf(Priority priority) { return ~static_cast<uint32_t>(priority); }
  // Whether a position comes before an answer of this cost.
  static bool IsBefore(Priority priority, Value cost) {
    return !AnyRank<State> && priority < PriorityOf(Rounded(cost), 0);
  }

  static Priority OfStart(Value bound, uint32_t node) {
    return Of(AnyRank<State> ? -kInfinity<double> : Rounded(bound), 0, node);
  }

  [[nodiscard]] Priority OfChild(const Child<State>& child, uint32_t node) const {
    const auto total = static_cast<double>(child.total());
    auto rank = static_cast<double>(child.rank());
    if (weight_ != 1) {
      if (IsFinite(rank)) rank = total + weight_ * (rank - total);
    } else if (!AnyRank<State> && !AnyEstimate<State> && Costs::IsLess(child.bound(), highest_)) {
      // A Bound that falls along a path could have positions expanded exponentially often. All
      // below the highest must be expanded anyway, so the cheapest go first (Martelli, 1977).
      return Of(-kInfinity<double>, -total, node);
    }
    return Of(Rounded(rank), total, node);
  }

  void NoteExpanded(Value bound) { highest_ = std::max(highest_, bound); }

 private:
  // Of equal ranks, the greatest `progress` goes first, and then the newest node.
  static Priority Of(double rank, double progress, uint32_t node) {
    const uint64_t tie = uint64_t{InOrder<uint32_t>(static_cast<float>(progress))} << 32 | node;
    return PriorityOf(rank, ~tie);
  }

  // Leaves out the bits that rounding may have changed, so that they break no ties.
  static double Rounded(auto figure) {
    constexpr auto kGrain = static_cast<uint64_t>(Costs::kRounding * 0x1p55);
    const auto bits = std::bit_cast<uint64_t>(static_cast<double>(figure));
    return std::bit_cast<double>(std::integral<Value> ? bits : (bits + kGrain / 2) & -kGrain);
  }

  double weight_;
  Value highest_ = -kInfinity<Value>;
};

}  // namespace shunt::search::internal
