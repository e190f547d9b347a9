// Reads a problem's costs and bounds. The searches only ever minimise, so a problem with a Score
// has all its figures negated on the way in, and the results on the way out.

#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <stdexcept>

#include "members.h"
#include "numbers.h"

namespace shunt::search::internal {

template <typename State,
          typename Wanted = Wide<CostType<State>, ScoreType<State>, BoundType<State>>>
struct Objective {
  using Value = Wanted;

  static constexpr bool kMaximises = AnyScore<State>;
  static constexpr bool kHasTotal = OwnCost<State> || OwnScore<State>;
  static constexpr bool kHasStep = MoveCost<State> || MoveScore<State>;

  template <typename T>
  static T Signed(T value) {
    return kMaximises ? -value : value;
  }

  // The cost of the position so far, or 0 if only moves have one. Infinity bars the position.
  static Value Total([[maybe_unused]] State& state) {
    if constexpr (OwnScore<State>) return ReadCost(state.Score());
    if constexpr (OwnCost<State>) return ReadCost(state.Cost());
    return 0;
  }

  static Value TotalOfStart(State& start) {
    const Value total = Total(start);
    if (total == kInfinity<Value>)
      throw std::invalid_argument("the start's Cost or Score is infinite, and cannot be added to");
    return total;
  }

  // What the move adds to the cost. Infinity bars the move.
  static Value Step([[maybe_unused]] State& state, [[maybe_unused]] const auto& move) {
    if constexpr (MoveScore<State>) return ReadCost(state.Score(move));
    if constexpr (MoveCost<State>) return ReadCost(state.Cost(move));
    return 1;
  }

  // The least cost still to come, from the position or from the child that a move leads to.
  static Value Bound(State& state, const auto&... move) {
    return Signed(Read<Value>(state.Bound(move...), "Bound"));
  }

  // Real costs that differ by no more than this part of themselves count as equal. That covers the
  // rounding in a sum of thousands of doubles, or in a single float.
  static constexpr bool kHasFloats = std::same_as<CostType<State>, float> ||
                                     std::same_as<ScoreType<State>, float> ||
                                     std::same_as<BoundType<State>, float>;
  static constexpr double kRounding = kHasFloats ? 0x1p-22 : 0x1p-43;

  // How far rounding may have moved a cost. The cap keeps whole numbers of any size apart.
  static Value RoundingOf([[maybe_unused]] Value cost) {
    if constexpr (std::floating_point<Value>)
      return std::min<Value>(std::abs(cost) * kRounding, 0.25);
    return 0;
  }

  // Whether `a` is truly less than `b`. Every choice between two costs is made by this.
  static bool IsLess(Value a, Value b) { return a + RoundingOf(a) < b; }

  // Whether `a` is so much greater than `b` that the problem must have broken a rule, in sums as
  // large as `scale`.
  static bool Exceeds(Value a, Value b, [[maybe_unused]] Value scale = 0) {
    if constexpr (std::floating_point<Value>) {
      constexpr Value kLeeway = kHasFloats ? 1e-4 : 1e-9;
      if (IsFinite(a) && IsFinite(b))
        return a - b > kLeeway * std::max({std::abs(a), std::abs(b), std::abs(scale)});
    }
    return a > b;
  }

  static bool Differ(Value a, Value b, Value scale) {
    return Exceeds(a, b, scale) || Exceeds(b, a, scale);
  }

 private:
  static Value ReadCost(auto figure) {
    const Value cost = Signed(Read<Value>(figure, kMaximises ? "Score" : "Cost"));
    if (!IsOrdinary(figure) && cost == -kInfinity<Value>)
      throw std::invalid_argument("a Cost or Score may be infinitely bad, but not infinitely good");
    return cost;
  }
};

}  // namespace shunt::search::internal
