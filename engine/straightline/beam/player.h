// Finds a win without proving it the shortest: picks deadlines, and leaves the goals and the swaps
// to deadline_beam.h. No player misses a win in the turn that it is playing.

#pragma once

#include <limits>
#include <optional>

#include "engine/search/budget.h"
#include "engine/straightline/beam/turn_beam.h"
#include "engine/straightline/model/script.h"

namespace shunt::straightline {

inline constexpr int kWholeGame = std::numeric_limits<int>::max();

struct PlayerOptions {
  TurnBeamOptions beam;
  int horizon = kWholeGame;  // The turns that the player may see, counting the present one.
};

Outcome PlayGreedily(const Script& script, search::Budget& budget);

// A receding horizon: plays one turn of its plan, takes the opponent's replies, and plans again.
// With the whole game in view the old plan still wins, so a new one replaces it only if it is
// shorter. `start` is a win to improve on.
Outcome PlayByBeam(const Script& script, std::optional<Plan> start, const PlayerOptions& options,
                   search::Budget& budget);

}  // namespace shunt::straightline
