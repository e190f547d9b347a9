// Reads a route out of a timetable. Pieces have no identity, so at each relay it may follow either
// piece, and it chooses at random.

#pragma once

#include "engine/piecemover/lattice.h"
#include "engine/piecemover/timetable/route.h"
#include "engine/piecemover/timetable/timetable.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// Writes the part in the window of a route through the stop, which is a departure, or a piece's
// cell at the start or the end. False if there is no such part that could be removed.
bool TraceThrough(const Timetable& timetable, Stop stop, const Window& window,
                  search::Random& random, Route& route);

}  // namespace shunt::piecemover
