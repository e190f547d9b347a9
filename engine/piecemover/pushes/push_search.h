// Search push by push, on the shared core. It suits only small boards.

#pragma once

#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"
#include "engine/search/ida_star.h"

namespace shunt::piecemover {

// Raises `known.lower_bound` by IDA* until it meets the shortest answer, which is `known.plan` if
// there is none shorter, or until the budget runs out.
Outcome SearchExactly(const Board& board, Outcome known, search::IdaOptions options,
                      search::Budget& budget);

// Looks for a shorter plan than `known` has, or for a first one.
Outcome SearchByBeam(const Board& board, Outcome known, int width, int threads,
                     search::Budget& budget);

}  // namespace shunt::piecemover
