// Reads a plan off a forest: the order in which the pieces go, and the cell on which each ends.

#pragma once

#include <optional>

#include "engine/piecemover/fishbone/forest.h"
#include "engine/piecemover/layout/ribbon.h"
#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"

namespace shunt::piecemover {

// An answer in which the pieces walk one at a time, and none pushes another. They go in such an
// order that a timetable of these steps has nearly all of them shoved. Nothing if a piece is shut
// in, or the time runs out.
std::optional<Plan> WalksThrough(const Forest& forest, const Board& board, const Strands& spines,
                                 const search::Budget& budget);

}  // namespace shunt::piecemover
