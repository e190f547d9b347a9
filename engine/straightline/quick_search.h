// The exact search's first look at a board of up to 10 x 10, which settles most classic games.
//
// It is the backward search of backward_state.h with only the holes, the goal's field and the order
// of commuting swaps. Every set of cells is a SmallSet, and the field is one set for each price, so
// a position costs a few dozen nanoseconds and nothing is allocated.

#pragma once

#include <cstdint>

#include "engine/search/budget.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

// The shortest win if it is found within `positions`, and otherwise a lower bound.
Outcome SearchQuickly(const Puzzle& puzzle, int64_t positions, search::Budget& budget);

}  // namespace shunt::straightline
