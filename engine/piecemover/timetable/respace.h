// Makes room in a timetable for new routes, without changing its plan.

#pragma once

#include "engine/piecemover/timetable/timetable.h"

namespace shunt::piecemover {

// Spreads the steps evenly over the slots. Rerouting crowds them into the late ones, where no slot
// is left between two pieces for a third. Each cell keeps its order of events, and so its cost.
void Respace(Timetable& timetable);

}  // namespace shunt::piecemover
