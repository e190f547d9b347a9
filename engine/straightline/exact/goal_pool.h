// The exact search of long games, in which each goal at each deadline is a search of its own.
//
// Invariant: every win shorter than the best one known is an open entry of the pool, or has a
// deadline that is not listed yet. So the least of those deadlines is a lower bound, in whatever
// order the searches end.
//
// Nearly all of those fall to their first flow bound, so threads take whole goals, and go on to the
// next deadline without waiting for one another. A goal that the bound lets through is nearly
// always a win, but a search can strand itself below an early choice. So each has a quota, and then
// starts again in another order.

#pragma once

#include "engine/search/budget.h"
#include "engine/straightline/exact/options.h"
#include "engine/straightline/model/script.h"

namespace shunt::straightline {

// Improves `known` until it is settled, the budget runs out, or some goal has used all its tries.
Outcome SearchGoalByGoal(const Script& script, Outcome known, const ExactOptions& options,
                         search::Budget& budget);

}  // namespace shunt::straightline
