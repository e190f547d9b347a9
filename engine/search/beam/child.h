#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "../problem.h"

namespace shunt::search::internal {

// What the beam knows of a position that it has not kept yet. Lower is better throughout.
template <typename State>
class Child {
  using Goal = Objective<State>;
  using Move = typename State::Move;

  // Each figure comes from the parent if it can tell, and otherwise from the child itself.
#define SHUNT_FIGURE(Name)                                                                 \
  static auto Name##Of([[maybe_unused]] State& state, [[maybe_unused]] const Move& move) { \
    if constexpr (Move##Name<State>) {                                                     \
      return Goal::Signed(state.Name(move));                                               \
    } else if constexpr (Own##Name<State>) {                                               \
      return Goal::Signed(state.Name());                                                   \
    } else {                                                                               \
      return int64_t{0};                                                                   \
    }                                                                                      \
  }
  SHUNT_FIGURE(Bound)
  SHUNT_FIGURE(Estimate)
  SHUNT_FIGURE(Rank)
#undef SHUNT_FIGURE

  template <auto kFigure>
  using TypeOf = std::invoke_result_t<decltype(kFigure), State&, const Move&>;

 public:
  using Value =
      std::common_type_t<decltype(Goal::Total(std::declval<State&>())),
                         decltype(Goal::Step(std::declval<State&>(), Move())), TypeOf<&BoundOf>>;
  using Rank = std::conditional_t<AnyRank<State>, TypeOf<&RankOf>,
                                  std::common_type_t<Value, TypeOf<&EstimateOf>>>;

  // Whether some figure can be had only by making the move.
  static constexpr bool kMustBeMade =
      (Goal::kHasTotal && !Goal::kHasStep) || (OwnIsGoal<State> && !MoveIsGoal<State>) ||
      (OwnBound<State> && !MoveBound<State>) ||
      (AnyRank<State> ? !MoveRank<State> : OwnEstimate<State> && !MoveEstimate<State>);

  // Asks the parent, whose moves have cost `so_far`.
  Child(State& parent, const Move& move, Value so_far) : total_(so_far + Goal::Step(parent, move)) {
    if constexpr (MoveIsGoal<State>) is_goal_ = parent.IsGoal(move);
    if constexpr (MoveBound<State>) to_go_ = BoundOf(parent, move);
    if constexpr (MoveRank<State>) guide_ = RankOf(parent, move);
    if constexpr (MoveEstimate<State> && !AnyRank<State>) guide_ = EstimateOf(parent, move);
  }

  // Asks the child for the rest.
  void Complete([[maybe_unused]] State& child, [[maybe_unused]] const Move& move) {
    if constexpr (Goal::kHasTotal && !Goal::kHasStep) total_ = Goal::Total(child);
    if constexpr (OwnIsGoal<State> && !MoveIsGoal<State>) is_goal_ = child.IsGoal();
    if constexpr (!MoveBound<State>) to_go_ = BoundOf(child, move);
    if constexpr (OwnRank<State> && !MoveRank<State>) guide_ = RankOf(child, move);
    if constexpr (!MoveEstimate<State> && !AnyRank<State>) guide_ = EstimateOf(child, move);
  }

  [[nodiscard]] bool is_goal() const { return is_goal_; }
  [[nodiscard]] Value total() const { return total_; }
  // No answer through it costs less, if there is a Bound or no move costs less than nothing.
  [[nodiscard]] Value bound() const { return total_ + to_go_; }
  [[nodiscard]] Rank rank() const {
    if constexpr (AnyRank<State>) {
      return guide_;
    } else {
      return AnyEstimate<State> ? total_ + guide_ : bound();
    }
  }

 private:
  Value total_;
  Value to_go_ = 0;
  Rank guide_ = 0;
  bool is_goal_ = false;
};

}  // namespace shunt::search::internal
