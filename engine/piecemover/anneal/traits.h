#pragma once

#include <cmath>

#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

// What the search's settings depend on. The board has a piece.
struct Traits {
  explicit Traits(const Board& board)
      : size(board.size),
        colours(static_cast<int>(board.ColoursPresent().size())),
        pieces(size * size - board.Counts()[kEmpty]),
        spacing(size * std::sqrt(1.0 * colours / pieces)) {}

  int size;
  int colours;
  int pieces;
  double spacing;  // The usual distance between two pieces of one colour.
};

}  // namespace shunt::piecemover
