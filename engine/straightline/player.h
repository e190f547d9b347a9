// Plays whole games with the planner, on the real board.

#pragma once

#include <limits>

#include "engine/search/budget.h"
#include "engine/straightline/puzzle.h"
#include "engine/straightline/turn_beam.h"

namespace shunt::straightline {

inline constexpr int kWholeGame = std::numeric_limits<int>::max();

struct PlayerOptions {
  TurnBeamOptions beam;
  int horizon = kWholeGame;  // The turns that the player may see, counting the present one.
};

Outcome PlayGreedily(const Puzzle& puzzle, search::Budget& budget);

// Looks for a shorter plan than `known` has, or for a first one, without planning again on the way.
Outcome ShortenByBeam(const Puzzle& puzzle, Outcome known, const TurnBeamOptions& options,
                      search::Budget& budget);

// Plays one turn of its plan, takes the opponent's replies, and plans again. With the whole game in
// view the old plan still wins, so a new one replaces it only if it is shorter.
Outcome PlayByBeam(const Puzzle& puzzle, const PlayerOptions& options, search::Budget& budget);

}  // namespace shunt::straightline
