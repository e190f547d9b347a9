// What the strategies begin with.

#pragma once

#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"

namespace shunt::piecemover {

// Adds the lower bound to what is known, for a small part of the budget.
Outcome WithBound(const Board& board, Outcome known, search::Budget& budget);

// Adds `gather`'s answer as well.
Outcome WithBaseline(const Board& board, Outcome known, search::Budget& budget);

// What is left once time is kept back for writing the known plan, which may be millions of moves.
search::Budget LeavingTimeFor(const Outcome& known, search::Budget& budget);

}  // namespace shunt::piecemover
