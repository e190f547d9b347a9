// The top of the annealer: a race between starts, by successive halving (Karnin and others, 2013).
//
// The annealer hardly moves a solution's layout and trunk routes, so where time allows, many starts
// are annealed briefly. After each round the best third go on, with more time.

#pragma once

#include <cstdint>
#include <optional>

#include "engine/piecemover/anneal/construction.h"
#include "engine/piecemover/anneal/epochs.h"
#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"

namespace shunt::piecemover {

struct RaceTuning {
  double starts_per_second;
  double reheat;            // The part of the first temperature with which survivors go on.
  double ribbon_share = 0;  // The part of the starts that take `Tuning::ribbon` instead.
};

struct Tuning {
  ConstructionTuning construction;
  AnnealTuning anneal;
  RaceTuning race;
  ConstructionTuning ribbon = construction;  // For a fishbone to race against.
};

// Uses the whole budget, which must have a limit. The board's colours are 1, 2 and so on. Nothing
// if no start could be routed, because the board is too crowded or the time too short. Routing
// one may run past the budget, until `overtime` is interrupted.
std::optional<Plan> RaceTimetables(const Board& board, const Tuning& tuning, int threads,
                                   uint64_t seed, search::Budget& budget, search::Budget& overtime);

// For a board of one colour: the best of a network from each thread, if any has one.
std::optional<Plan> RaceNetworks(const Board& board, const Tuning& tuning, int threads,
                                 uint64_t seed, search::Budget& budget);

// The last round alone, for a solution that is given. The plan is no longer than it.
Plan AnnealAgain(const Board& board, Solution solution, const Tuning& tuning, int threads,
                 uint64_t seed, search::Budget& budget);

}  // namespace shunt::piecemover
