// Turns a list of pushes into a timetable, so that it can be annealed.

#pragma once

#include <cstddef>
#include <span>

#include "engine/piecemover/puzzle.h"
#include "engine/piecemover/timetable/timetable.h"

namespace shunt::piecemover {

// The first pushes of a plan as a timetable.
struct Transcript {
  Timetable timetable;
  Board end;      // After them.
  size_t pushes;  // How many fitted.
};

// Gives each step the earliest slot that keeps the order of events in every cell, and stops before
// the push that would need one past `last_slot`. The plan must be legal, and the board's colours
// numbered from 1 to `colours`. Pushes that change nothing are left out.
Transcript Transcribe(const Board& board, int colours, std::span<const Push> plan, int last_slot);

}  // namespace shunt::piecemover
