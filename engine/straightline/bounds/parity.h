// A bound by counting. Shade the board as for chess: a diagonal swap keeps each piece on its shade,
// and any other swap takes at most one piece of a colour across. So a colour's count on the dark
// squares lies in a known range at each move, and a line needs so many on each shade.

#pragma once

#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

// Raises the lower bound, or proves that there is no win however many turns the game has.
Outcome WithParityBound(const Puzzle& puzzle, Outcome known);

}  // namespace shunt::straightline
