#pragma once

#include "engine/piecemover/puzzle.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// A first layout of the board's pieces: the colours side by side, as one ribbon, along a square
// spiral that crosses the board `passes` times. Every piece is then near its colour, and one train
// can serve them all. Each colour is connected; their strands are at least
// `least_spacing` apart.
Board LayRibbon(const Board& board, double passes, int least_spacing, search::Random& random);

}  // namespace shunt::piecemover
