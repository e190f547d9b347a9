// The top of the annealer: a race between starts.
//
// The annealer hardly moves a sketch's layout and trunk routes, so where time allows, many starts
// are annealed briefly. After each round the best third go on, with more time.

#pragma once

#include <cstdint>
#include <optional>

#include "engine/piecemover/puzzle.h"
#include "engine/piecemover/tuning.h"
#include "engine/search/budget.h"

namespace shunt::piecemover {

// Uses the whole budget, which must have a limit. The board has a piece. Nothing if no start could
// be routed, because the board is too crowded or the time too short.
std::optional<Plan> RaceTimetables(const Board& board, const Tuning& tuning, int threads,
                                   uint64_t seed, search::Budget& budget);

}  // namespace shunt::piecemover
