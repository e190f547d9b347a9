#pragma once

#include <vector>

#include "engine/piecemover/draft.h"
#include "engine/piecemover/route_finder.h"
#include "engine/piecemover/timetable.h"
#include "engine/search/budget.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// Adds a route for every errand, with no regard for deadlocks. The longest go first, and one that
// is shut out rips up the routes in its way. Fails if that goes on too long, or the time runs out.
bool RouteErrands(std::vector<Errand> errands, Timetable& timetable, RouteFinder& finder,
                  search::Random& random, search::Budget& budget);

}  // namespace shunt::piecemover
