// A construction that is slow in moves, but always finishes if the pieces fit in all but two rows.
//
// The colours are laid one after another along a snake that starts in the top row, so each is
// connected. Its cells are filled in order and never touched again. What is left is always a
// rectangle of at least two rows, plus part of a row, so a hole can be brought in front of a
// walking piece without moving that piece, as in the 15-puzzle.

#pragma once

#include <optional>

#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"

namespace shunt::piecemover {

// Where SortAlongSnake leaves the pieces.
Board SnakeLayout(const Board& board);

// Nothing if the board is too crowded, or if the time would not also do for checking and writing
// the plan.
std::optional<Plan> SortAlongSnake(const Board& board, const search::Budget& budget);

// Roughly the seconds that it takes to check and write the plan.
inline double SecondsToWrite(const Plan& plan) { return 2e-7 * static_cast<double>(plan.size()); }

}  // namespace shunt::piecemover
