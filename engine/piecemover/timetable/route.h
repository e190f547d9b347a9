// The journey of one piece through a timetable, step by step.

#pragma once

#include <cstdint>
#include <vector>

#include "engine/piecemover/puzzle.h"
#include "engine/piecemover/timetable/slots.h"

namespace shunt::piecemover {

// A cell at a moment.
struct Stop {
  int cell = 0;
  int slot = 0;

  friend bool operator==(Stop, Stop) = default;
};

// A piece's step to the next cell.
struct Step {
  int16_t from;
  int16_t slot;
  Direction direction;
  bool no_shove = false;  // It waits for the piece ahead to leave, though it could push it.
};

// One piece's journey, or a part of it. A part begins as the piece arrives on a cell, or ends as it
// is due to leave one; a whole journey runs from slot 0 to the last.
struct Route {
  Colour colour = kEmpty;
  Stop start;
  Stop end;
  std::vector<Step> steps;  // Their slots never fall.

  [[nodiscard]] int length() const { return static_cast<int>(steps.size()); }
  // Where the piece is after that many steps.
  [[nodiscard]] int CellAfter(int count) const {
    return count < length() ? steps[count].from : end.cell;
  }
};

}  // namespace shunt::piecemover
