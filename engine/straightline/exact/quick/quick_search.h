// The exact search's first look at a board of up to 10 x 10, which settles most classic games.
//
// It is the search of exact/backward_state.h without the flow bound, and keeps the same invariant.
// Every set of cells is a SmallSet, so each rule is applied to all the wanted cells at once, a
// position costs a few dozen nanoseconds, and nothing is allocated.

#pragma once

#include <cstdint>

#include "engine/search/budget.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

// After about this many positions the flow bound would begin to pay.
inline constexpr int64_t kQuickPositions = 4000;

// Adds the shortest win to `known` if it is found within `positions`, and otherwise a lower bound.
Outcome SearchQuickly(const Puzzle& puzzle, Outcome known, int64_t positions,
                      search::Budget& budget);

}  // namespace shunt::straightline
