// Joins solid groups by bridges that are pushed out of them, as paste is out of a tube.
//
// A bridge grows by one cell when the pieces between its tip and a cell that the group can spare
// all move up by one. That costs one push for each straight run, however long the bridge has
// become.

#pragma once

#include <cstddef>
#include <optional>

#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// The colour `first` has the first choice of a way. Nothing if it would take `limit` moves or more,
// if one colour bars the way of another, or if the budget ends. Each call may take other ways.
std::optional<Plan> ExtrudeBridges(const Board& board, Colour first, size_t limit,
                                   search::Random& random, search::Budget& budget);

}  // namespace shunt::piecemover
