// Chooses final cells for several colours that are scattered over the board.

#pragma once

#include "engine/piecemover/lattice.h"
#include "engine/piecemover/puzzle.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// A first layout of the board's pieces: the colours side by side, as one ribbon, along a
// spiral that crosses the `extent` `passes` times. Every piece is then near its colour, and one
// train can serve them all. Each colour is connected; their strands are at least `least_spacing`
// apart.
Board LayRibbon(const Board& board, const Window& extent, double passes, int least_spacing,
                search::Random& random);

}  // namespace shunt::piecemover
