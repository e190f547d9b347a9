// Adds cells to a layout until it has one for each piece.

#pragma once

#include "engine/piecemover/puzzle.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// Adds cells beside each colour's own, at random. False if a colour is shut in before it has as
// many as the board.
bool Thicken(Board& layout, const Board& board, search::Random& random);

}  // namespace shunt::piecemover
