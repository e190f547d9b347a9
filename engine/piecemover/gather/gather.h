// A first answer within milliseconds, which every strategy can fall back on.

#pragma once

#include <optional>

#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"

namespace shunt::piecemover {

// Sorts the pieces on conveyors, or along a snake if the board is too crowded for those. Nothing if
// it is too crowded for both, or if the time would not also do for checking and writing the plan.
// It spends no work, and is not cancelled, since it is the answer of last resort.
std::optional<Plan> Gather(const Board& board, const search::Budget& budget);

}  // namespace shunt::piecemover
