#pragma once

#include <vector>

#include "engine/piecemover/draft.h"
#include "engine/piecemover/phase_plan.h"
#include "engine/piecemover/route_finder.h"
#include "engine/search/budget.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// Routes every errand through the phases from `first` on, which must hold no piece. The longest go
// first; one that is shut out rips up the routes in its way, and if that goes on for long the plan
// gets more phases. Fails if those run out, or the time does.
bool RouteErrands(std::vector<Errand> errands, int first, PhasePlan& plan, RouteFinder& finder,
                  search::Random& random, search::Budget& budget);

}  // namespace shunt::piecemover
