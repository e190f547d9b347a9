// Joins the groups that a single push can join.

#pragma once

#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"

namespace shunt::piecemover {

// Pushes that each leave fewer groups, those that join the most first, for as long as there are
// any. If one push finishes the board, and the budget lasts, that push is the plan.
Plan Mend(const Board& board, search::Budget& budget);

}  // namespace shunt::piecemover
