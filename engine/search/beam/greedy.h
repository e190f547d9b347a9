// Greedy play, for a problem with Turns. A beam of width 1 is not greedy there, since it keeps a
// position for each turn.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "../moves/child.h"
#include "../moves/incumbent.h"
#include "../moves/trail.h"
#include "child_maker.h"

namespace shunt::search::internal {

// With no `turns`, greedy play is followed for this many moves.
inline constexpr int kMostGreedyMoves = 10'000;

// Plays from each start in turn until there is an answer, whatever the budget says.
template <typename State>
void PlayGreedily(Incumbent<State>& best, std::optional<int> turns) {
  using Move = typename State::Move;
  ChildMaker<State> maker;
  int played = 0;
  for (const uint32_t start : best.open_starts()) {
    Trail<State> trail(best.starts()[start]);
    std::vector<Move> moves;
    while (!trail.is_goal && trail.turn != turns && (turns || played++ < kMostGreedyMoves)) {
      std::optional<Move> choice;
      typename Child<State>::Rank least = 0;
      const auto visit = [&](const Move& move) {
        if (turns && TurnsOf(trail.state, move) > *turns - trail.turn) return;
        const auto rank = [&](const Child<State>& child) {
          if (!choice || child.rank() < least) {
            choice = move;
            least = child.rank();
          }
          return false;
        };
        maker.Examine(trail.state, move, trail.total, rank, [](const auto&...) {});
      };
      trail.state.ForEachMove(visit);
      ++best.statistics().work;
      if (!choice) break;
      trail.Make(moves.emplace_back(*choice));
    }
    if (trail.is_goal || trail.turn == turns) return best.NoteAnswer(trail.total, start, moves);
  }
}

}  // namespace shunt::search::internal
