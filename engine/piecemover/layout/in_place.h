// Chooses final cells that are close to where the groups already stand.

#pragma once

#include <optional>

#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// A first layout that keeps the groups where they stand. Colour by colour, it joins them by the
// cheapest bridges, and pays for each cell of a bridge with the nearest cell that can be spared. A
// group that cannot be reached is given up. Nothing if a colour is shut in, or the time runs out.
std::optional<Board> LayInPlace(const Board& board, search::Random& random, search::Budget& budget);

}  // namespace shunt::piecemover
