// Adds cells to a colour's layout until it has one for each piece.

#pragma once

#include "engine/piecemover/puzzle.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// Adds cells beside the colour's own, at random, until it has enough or is shut in.
bool Thicken(Board& layout, Colour colour, int missing, search::Random& random);

}  // namespace shunt::piecemover
