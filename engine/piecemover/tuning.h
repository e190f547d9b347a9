#pragma once

#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

// What the search's settings depend on.
struct Traits {
  explicit Traits(const Board& board);

  int size;
  int colours;
  int pieces;
  double spacing;  // The usual distance between two pieces of one colour.
};

// The settings of the annealer. Costs and temperatures are in moves.
struct Tuning {
  static Tuning For(const Traits& traits);

  // The start.
  double passes;       // Times that the ribbon crosses the board.
  double strands;      // Cells from one of its colours to the next.
  double draft_share;  // Of a start's time, for annealing the layout on distance.
  double draft_heat;
  double draft_power;  // Of the distance.
  double race;         // Starts to try for each second.

  // The schedule.
  double heat;
  double chill;   // The last temperature.
  double reheat;  // The part of `heat` with which a race's survivors go on.
  double loose;   // The share of it in which deadlocks are ignored.

  // What a change removes.
  double company;  // The mean number of further routes.
  double trains;   // The longest train that is removed whole.
  double partial;  // The chance of removing only what lies in a window.
  double radius;   // Of that window.
  double ends;     // The chance of choosing routes by where they end.
  double skip;     // The chance of giving up at once when removal saves little.

  // How they are put back.
  double margin;  // Cells searched around the old route.
  double noise;   // On the cost of each end, at first.
  double rejoin;  // Cells tried that would let a colour be cut and joined elsewhere.
};

}  // namespace shunt::piecemover
