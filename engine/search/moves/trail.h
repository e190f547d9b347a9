// Follows a line of moves that is already chosen.

#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <ranges>
#include <stdexcept>
#include <string>
#include <vector>

#include "../members.h"
#include "../objective.h"
#include "child.h"

namespace shunt::search::internal {

// A standard container or pair claims to have == even if its elements do not.
template <typename T>
inline constexpr bool kComparable = std::equality_comparable<T>;
template <std::ranges::range T>
inline constexpr bool kComparable<T> =
    std::equality_comparable<T>&& kComparable<std::ranges::range_value_t<T>>;
template <template <typename...> class Holder, typename... Parts>
requires(!std::ranges::range<Holder<Parts...>>)  //
    inline constexpr bool kComparable<Holder<Parts...>> =
        std::equality_comparable<Holder<Parts...>> && (kComparable<Parts> && ...);

// A position, and the cost of the moves that have been made to reach it.
template <typename State>
struct Trail {
  using Costs = Objective<State>;

  // NOLINTNEXTLINE(modernize-pass-by-value): most states cost as much to move as to copy.
  explicit Trail(const State& start) : state(start), total(Costs::TotalOfStart(state)) {
    if constexpr (OwnIsGoal<State>) is_goal = state.IsGoal();
  }

  // No answer through the position costs less.
  typename Costs::Value bound() {
    if constexpr (OwnBound<State>) return Sum(total, Costs::Bound(state));
    return -kInfinity<typename Costs::Value>;
  }

  // A barred move is not made.
  Child<State> Make(const typename State::Move& move) {
    Child<State> child(state, move, total);
    if (!child.is_barred()) {
      turn += TurnsOf(state, move);
      state.Apply(move);
      child.Complete(state);
    }
    total = child.total();
    is_goal = child.is_goal();
    return child;
  }

  State state;
  typename Costs::Value total;
  bool is_goal = false;
  int turn = 0;
};

// The cost of an answer that the caller knows, which must be one that the search could have found.
// Each move is replaced by the equal one that ForEachMove offers, which may carry more figures.
template <typename State>
auto CostOfKnown(const State& start, std::vector<typename State::Move>& moves,
                 std::optional<int> turns) {
  using Move = typename State::Move;
  const auto refuse = [](const std::string& cause) {
    throw std::invalid_argument("the known answer " + cause);
  };
  Trail<State> trail(start);
  int made = 0;
  for (auto&& move : moves) {
    if (trail.is_goal || trail.turn == turns) refuse("goes on past its end");
    ++made;
    std::optional<Move> offered;
    if constexpr (kComparable<Move>) {
      const auto visit = [&](const Move& other) {
        if (!offered && other == static_cast<const Move&>(move)) offered = other;
      };
      trail.state.ForEachMove(visit);
    } else {
      refuse("can be checked only if Move has ==");
    }
    if (!offered || trail.Make(*offered).is_barred() || (turns && trail.turn > turns))
      refuse("has a move that is not allowed: number " + std::to_string(made));
    move = *offered;
  }
  if (!trail.is_goal && trail.turn != turns) refuse("stops short of an answer");
  return trail.total;
}

}  // namespace shunt::search::internal
