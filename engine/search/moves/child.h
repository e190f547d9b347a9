// Scores the position that a move leads to, if possible without making the move.

#pragma once

#include <cstdint>
#include <stdexcept>
#include <type_traits>

#include "../members.h"
#include "../numbers.h"
#include "../objective.h"

namespace shunt::search::internal {

// With no Bound, a search takes the cost so far as its bound, which a negative cost would make
// false.
inline void RefuseNegativeCost(bool is_negative) {
  if (is_negative) [[unlikely]] {
    throw std::invalid_argument("a move has a negative Cost; use Score, or give a Bound or turns");
  }
}

inline constexpr int kMostTurnsOfAMove = 1000;

template <typename State>
int TurnsOf([[maybe_unused]] State& parent, [[maybe_unused]] const typename State::Move& move) {
  if constexpr (MoveTurns<State>) {
    const auto turns = static_cast<int64_t>(parent.Turns(move));
    if (turns < 1 || turns > kMostTurnsOfAMove) [[unlikely]] {
      throw std::invalid_argument("Turns(move) must be from 1 to 1000");
    }
    return static_cast<int>(turns);
  }
  return 1;
}

// What a search knows of a position that it has not kept yet. Lower is better throughout. Each
// figure comes from the parent if it can tell, and otherwise from the child itself.
template <typename State>
class Child {
  using Costs = Objective<State>;
  using Move = typename State::Move;

  static constexpr bool kParentGuides = AnyRank<State> ? MoveRank<State> : MoveEstimate<State>;
  static constexpr bool kChildGuides = !kParentGuides && (AnyRank<State> || AnyEstimate<State>);

 public:
  using Value = typename Costs::Value;
  using Rank =
      std::conditional_t<AnyRank<State>, Wide<RankType<State>>, Wide<Value, EstimateType<State>>>;

  // Whether some figure can be had only by making the move.
  static constexpr bool kMustBeMade = (Costs::kHasTotal && !Costs::kHasStep) ||
                                      (OwnIsGoal<State> && !MoveIsGoal<State>) ||
                                      (OwnBound<State> && !MoveBound<State>) || kChildGuides;

  Child() = default;

  // Asks the parent, whose moves have cost `so_far`. Nothing more is asked about a barred move.
  Child(State& parent, const Move& move, Value so_far)
      : total_(Sum(so_far, Costs::Step(parent, move))) {
    if (is_barred()) [[unlikely]] {
      return;
    }
    if constexpr (MoveIsGoal<State>) is_goal_ = parent.IsGoal(move);
    if constexpr (MoveBound<State>) to_go_ = Costs::Bound(parent, move);
    if constexpr (kParentGuides) guide_ = Guide(parent, move);
  }

  // These two ask the child for the figures that its parent could not give. A* looks for a repeat
  // in between, since what lies ahead is the dear part.
  void CompleteSoFar([[maybe_unused]] State& child) {
    if constexpr (Costs::kHasTotal && !Costs::kHasStep) total_ = Costs::Total(child);
    if constexpr (OwnIsGoal<State> && !MoveIsGoal<State>) is_goal_ = child.IsGoal();
  }
  void CompleteToGo([[maybe_unused]] State& child) {
    if constexpr (OwnBound<State> && !MoveBound<State>) to_go_ = Costs::Bound(child);
    if constexpr (kChildGuides) guide_ = Guide(child);
  }
  void Complete(State& child) {
    CompleteSoFar(child);
    CompleteToGo(child);
  }

  [[nodiscard]] bool is_barred() const { return total_ == kInfinity<Value>; }
  [[nodiscard]] bool is_goal() const { return is_goal_; }
  [[nodiscard]] Value total() const { return total_; }
  // No answer through the child costs less, if there is a Bound or no move costs less than nothing.
  [[nodiscard]] Value bound() const { return AnyBound<State> ? Sum(total_, to_go_) : total_; }
  [[nodiscard]] Rank rank() const {
    if constexpr (AnyRank<State>) {
      return guide_;
    } else if constexpr (AnyEstimate<State>) {
      return Sum(static_cast<Rank>(total_), guide_);
    } else {
      return bound();
    }
  }

 private:
  static Rank Guide(State& state, const auto&... move) {
    if constexpr (AnyRank<State>) {
      return Costs::Signed(Read<Rank>(state.Rank(move...), "Rank"));
    } else {
      return Costs::Signed(Read<Rank>(state.Estimate(move...), "Estimate"));
    }
  }

  Value total_ = 0;
  Value to_go_ = 0;
  Rank guide_ = 0;
  bool is_goal_ = false;
};

}  // namespace shunt::search::internal
