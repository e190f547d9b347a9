#pragma once

#include <algorithm>

#include "engine/piecemover/phase_plan.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// Pieces that wander at random, as far as they may without overtaking.
inline PhasePlan RandomPlan(int size, int colours, int phases, int attempts,
                            search::Random& random) {
  PhasePlan plan(size, colours, phases);
  while (attempts-- > 0) {
    Route route{{}, static_cast<Colour>(random.Between(1, colours))};
    route.Put(0, {random.Between(1, size), random.Between(1, size)});
    for (int phase = 0; phase < phases; ++phase) {
      const int steps = random.Chance(0.5) ? 0 : random.Between(-size / 2, size / 2);
      route.turns[phase + 2] = std::clamp(route.turns[phase] + steps, 1, size);
    }
    if (plan.Admits(route, plan.whole())) plan.Add(route, plan.whole());
  }
  return plan;
}

// The first or the last layer.
inline Board LayerOf(const PhasePlan& plan, int layer) {
  Board board = Board::Empty(plan.size());
  for (int row = 1; row <= plan.size(); ++row) {
    for (int column = 1; column <= plan.size(); ++column) {
      board[Spot{row, column}.square()] = plan.At(layer, {row, column}, plan.whole());
    }
  }
  return board;
}

}  // namespace shunt::piecemover
