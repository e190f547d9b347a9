// What construction and annealing both work on.

#pragma once

#include "engine/piecemover/grid/layout.h"
#include "engine/piecemover/timetable/route_finder.h"
#include "engine/piecemover/timetable/timetable.h"

namespace shunt::piecemover {

// An answer in the making.
struct Solution {
  Timetable timetable;
  Layout layout;    // Where its pieces end.
  double heat = 1;  // The part of the first temperature that it can take without harm.

  [[nodiscard]] int cost() const { return timetable.cost(); }
};

// What one thread needs of its own.
struct alignas(64) ThreadContext {
  search::Random random;
  RouteFinder finder;
};

}  // namespace shunt::piecemover
