// Chooses where the annealer starts: from a fresh layout, from the groups as they stand, or from an
// answer that it is given. Where more than one may do, each gets a short trial.

#pragma once

#include <cstdint>

#include "engine/piecemover/anneal/race.h"
#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"

namespace shunt::piecemover {

// Improves on `known` until it meets its bound or the budget, which must have a limit, ends. A plan
// that is known is taken as a rival start only if it `is_given`, and otherwise as a last resort.
Outcome AnnealFromBestStart(const Board& board, Outcome known, bool is_given, Tuning tuning,
                            int threads, uint64_t seed, search::Budget& budget);

}  // namespace shunt::piecemover
