// Looks round a square for the nearest one that is wanted.

#pragma once

#include <algorithm>
#include <cstdlib>

#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

// Visits the board's squares in order of distance from `centre`, until `visit` returns true.
void SearchOutwards(const Board& board, Square centre, auto visit) {
  for (int distance = 0; distance < 2 * board.size; ++distance) {
    for (int row = std::max(centre.row - distance, 0);
         row <= std::min(centre.row + distance, board.size - 1); ++row) {
      const int across = distance - std::abs(row - centre.row);
      for (int column = centre.column - across; column <= centre.column + across;
           column += std::max(2 * across, 1)) {
        if (board.Contains(Square::At(row, column)) && visit(Square::At(row, column))) return;
      }
    }
  }
}

}  // namespace shunt::piecemover
