// The exact search of long games, in which each goal at each deadline is a search of its own.
//
// Nearly all of those fall to their first flow bound, so threads take whole goals, and go on to the
// next deadline without waiting for one another. A goal that the bound lets through is nearly
// always a win, but a search can strand itself below an early choice. So each has a quota, and then
// starts again in another order.

#pragma once

#include "engine/search/budget.h"
#include "engine/straightline/exact_search.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

// Improves `known` until it is settled, the budget runs out, or some goal has used all its tries.
Outcome SearchGoalByGoal(const Puzzle& puzzle, Outcome known, const ExactOptions& options,
                         search::Budget& budget);

}  // namespace shunt::straightline
