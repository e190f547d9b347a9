// Openings that make room on a board whose pieces stand in each other's way.

#pragma once

#include "engine/piecemover/puzzle.h"
#include "engine/piecemover/verifier.h"

namespace shunt::piecemover {

// Whether many pieces have no empty cell within two steps. A timetable has too few slots for that.
bool IsPacked(const Board& board);

// Pushes that spread the pieces out along the rows and then along the columns, as far as there is
// room, until they are about as far apart as on the contest's densest boards.
Plan Loosen(Board board);

// Pushes that move a group off the edges that it touches, so that another colour can pass behind
// it. There are none if it touches no edge.
Plan MoveOffEdges(const Board& board, const Group& group);

}  // namespace shunt::piecemover
