// Builds the solution that the annealer starts from: a layout, and a route for every piece.

#pragma once

#include <optional>

#include "engine/piecemover/anneal/solution.h"
#include "engine/piecemover/layout/ribbon.h"
#include "engine/piecemover/puzzle.h"
#include "engine/search/anneal.h"
#include "engine/search/budget.h"

namespace shunt::piecemover {

// For annealing a plan without time, which is a network or a forest.
struct SketchTuning {
  double share;  // Of the time. At 0 there is no network.
  search::AnnealOptions schedule;
  double heat = 1;  // The part of the first temperature that its timetable starts at.
};

enum class Shape : uint8_t { kInPlace, kRibbon, kFishbone };

struct ConstructionTuning {
  Shape shape;
  RibbonShape ribbon;   // A fishbone's spines are a ribbon too.
  double layout_share;  // The share of the time for annealing the layout on distance.
  double layout_temperature;
  double layout_power;  // A journey costs its length to this power.
  SketchTuning network;
  SketchTuning forest;
};

// A rough guess at the moves that a first layout needs. Nothing if there is none in the time.
std::optional<int> GuessMoves(const Board& board, const ConstructionTuning& tuning,
                              search::Random& random, search::Budget& budget);

// Chooses a layout and routes every piece to it. The board's colours must be 1, 2 and so on. It
// spends the tuning's shares of `stage`; routing may run past that, until `whole` is interrupted.
std::optional<Solution> Construct(const Board& board, const ConstructionTuning& tuning,
                                  ThreadContext& context, search::Budget& stage,
                                  search::Budget& whole);

// A board of one colour needs no timetable: its network, which gets the whole budget, is a plan.
// Nothing if it has none.
std::optional<Plan> PlanLoneColour(const Board& board, const ConstructionTuning& tuning, int enough,
                                   search::Random& random, search::Budget& budget);

}  // namespace shunt::piecemover
