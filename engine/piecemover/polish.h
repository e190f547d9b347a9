// Anneals one sketch on its true move count, in epochs.
//
// With several threads, each epoch cuts the board into strips at new places. Each thread changes
// one strip of its own copy, and the strips are put together again. No step across a cut is
// changed, and no colour's connection through a cut is relied on or disturbed. Strips hardly ever
// deadlock each other.

#pragma once

#include <span>

#include "engine/piecemover/route_finder.h"
#include "engine/piecemover/sketch.h"
#include "engine/piecemover/tuning.h"
#include "engine/search/budget.h"
#include "engine/search/random.h"
#include "engine/search/workers.h"

namespace shunt::piecemover {

// What one thread needs of its own.
struct alignas(64) Workbench {
  search::Random random;
  RouteFinder finder;
};

// The budget in seconds of one thread. A work limit is converted at a fixed rate, so that it
// repeats.
double SecondsOf(const search::Budget& budget);

struct Polish {
  Tuning tuning;

  // Uses a thread of `workers` for each workbench.
  void Run(Sketch& sketch, std::span<Workbench> benches, search::Workers& workers,
           search::Budget& budget) const;
  void Run(Sketch& sketch, Workbench& bench, search::Budget& budget) const;
};

}  // namespace shunt::piecemover
