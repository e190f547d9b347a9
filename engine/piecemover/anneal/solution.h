#pragma once

#include "engine/piecemover/layout/layout.h"
#include "engine/piecemover/timetable/timetable.h"

namespace shunt::piecemover {

// An answer in the making.
struct Solution {
  Timetable timetable;
  Layout layout;  // Where its pieces end.

  [[nodiscard]] int cost() const { return timetable.cost(); }
};

}  // namespace shunt::piecemover
