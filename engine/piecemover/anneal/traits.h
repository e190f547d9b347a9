// Measures the few facts about a board on which the annealer's settings depend.

#pragma once

#include "engine/piecemover/lattice.h"
#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

// What the search's settings depend on. The board has a piece.
struct Traits {
  explicit Traits(const Board& board);

  Window extent;  // Where the pieces would lie if they were spread evenly, with room to pass.
  double size;    // The mean of its sides.
  int colours;
  int pieces;
  double spacing;  // The usual distance between two pieces of one colour.
};

}  // namespace shunt::piecemover
