#pragma once

#include "engine/piecemover/timetable/route_finder.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// What one thread needs of its own.
struct alignas(64) ThreadContext {
  search::Random random;
  RouteFinder finder;
};

}  // namespace shunt::piecemover
