// Finds a win from a board without proving it the shortest: picks goals and deadlines, and leaves
// the swaps to the beam over turns.

#pragma once

#include <optional>

#include "engine/search/budget.h"
#include "engine/straightline/beam/turn_beam.h"
#include "engine/straightline/model/script.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

// Raises the deadline until the most promising goal falls to its best-looking swap at every step.
Outcome PlanGreedily(const Script& script, search::Budget& budget);

// Tries the beam on each deadline shorter than `known.plan`, down to `known.lower_bound`. The
// longest come first, so there is a good plan whenever the budget ends. If there is no plan to
// shorten, it raises the deadline until it has one.
Outcome PlanByBeam(const Script& script, Outcome known, const TurnBeamOptions& options,
                   search::Budget& budget);

}  // namespace shunt::straightline
