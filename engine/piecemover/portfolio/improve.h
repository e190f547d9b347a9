// Shortens a finished plan by annealing it, whichever way it was made.

#pragma once

#include "engine/piecemover/anneal/race.h"
#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// Anneals any valid plan until the budget ends, and returns one that is no longer. A plan that is
// too involved for one timetable is annealed part by part. The board's colours are 1, 2 and so on.
Plan Improve(const Board& board, Plan plan, const Tuning& tuning, int threads,
             search::Random& random, search::Budget& budget);

// Anneals for a moment a plan whose annealing was cancelled while it was hot. It takes at most
// the seconds that the cancelled budget had left.
Plan Quench(const Board& board, const Plan& plan, Tuning tuning, int threads,
            search::Random& random, double seconds_left);

}  // namespace shunt::piecemover
