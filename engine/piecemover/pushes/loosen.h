#pragma once

#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

// Whether many pieces have no empty cell within two steps. A timetable has too few slots for that.
bool IsPacked(const Board& board);

// Pushes that spread the pieces out along the rows and then along the columns, as far as there is
// room, until they are about as far apart as on the contest's densest boards.
Plan Loosen(Board board);

}  // namespace shunt::piecemover
