// Changes to whole trains, which rerouting them piece by piece would hardly ever find.

#pragma once

#include "engine/piecemover/phase_plan.h"
#include "engine/piecemover/route.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// Makes most of the route's trains earlier, or later, so that others may find time to join them.
void RetimeTrains(const Route& route, const Window& region, PhasePlan& plan,
                  search::Random& random);

// Moves one of the route's trains onto the next line, if that costs at most `allowance`.
void SlideTrain(const Route& route, double allowance, const Window& region, PhasePlan& plan,
                search::Random& random);

}  // namespace shunt::piecemover
