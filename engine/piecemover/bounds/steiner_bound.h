// A proved lower bound on a board's moves. docs/piecemover.md has the proof.

#pragma once

#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"

namespace shunt::piecemover {

// No answer has fewer moves. It tries several roots, and is weaker if the budget ends first.
int SteinerBound(const Board& board, search::Budget& budget);

}  // namespace shunt::piecemover
