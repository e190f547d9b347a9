// Settles whether a single push finishes a board, which the Steiner bound often leaves open.

#pragma once

#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"

namespace shunt::piecemover {

// For an unfinished board: the push that finishes it, or else a bound of 2. If the budget ends
// first, the bound is 1.
Outcome TryEveryPush(const Board& board, search::Budget& budget);

}  // namespace shunt::piecemover
