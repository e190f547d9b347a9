// Sorts the pieces in trains, at about two moves for each and one for each cell that a train
// passes.
//
// A few rows are *conveyors*, and are used one after another from the top. Each column feeds its
// pieces onto the nearest conveyor, which carries them west as one train of mixed colours. There
// each colour has a few adjacent columns, its *bins*, and a piece that is passing its bin is pushed
// north into it. In the end each bin is closed up.
//
//     . 1 2 . . . . . .
//     1 1 2 . . . 2 . .      the bins of 1 and 2, and a column that feeds
//     . . 1 2 1 1 . 2 1      a conveyor

#pragma once

#include <optional>

#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

// Nothing if the board is too crowded for it, which from about half full it may be.
std::optional<Plan> SortOnConveyors(const Board& board);

}  // namespace shunt::piecemover
