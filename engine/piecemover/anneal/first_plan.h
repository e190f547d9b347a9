// Finds a first route for every piece, given the cell on which each must end.

#pragma once

#include <vector>

#include "engine/piecemover/layout/layout_search.h"
#include "engine/piecemover/timetable/route_finder.h"
#include "engine/piecemover/timetable/timetable.h"
#include "engine/search/budget.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// Prioritised planning with rip-up and reroute. Adds a route for every journey, with no regard for
// deadlocks. The longest go first, and one that is shut out rips up the routes in its way. Fails if
// that goes on too long, or the time runs out.
bool RouteJourneys(std::vector<Journey> journeys, Timetable& timetable, RouteFinder& finder,
                   search::Random& random, search::Budget& budget);

}  // namespace shunt::piecemover
