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

// The settings of the phase search. Costs and temperatures are in moves.
struct Tuning {
  static Tuning For(const Traits& traits);

  // The start.
  double passes;       // Times that the ribbon crosses the board.
  double draft_share;  // Of a start's time, for annealing the layout on distance.
  double draft_heat;
  double draft_power;  // Of the distance.
  double blind_share;  // Of a start's time, for annealing the routes with colour ignored.
  double race;         // Starts to try for each second.

  // The schedule.
  double heat;
  double chill;   // The last temperature.
  double reheat;  // The part of `heat` with which a race's survivors go on.
  double phases;  // In the end.

  // What a change removes.
  double company;  // The mean number of further routes.
  double trains;   // The longest train that is removed whole.
  double partial;  // The chance of a short period instead of the whole plan.
  double ends;     // The chance of choosing routes by where they end.
  double skip;     // The chance of giving up at once when removal saves little.

  // How they are put back.
  double margin;     // Cells searched around the old route.
  double leg_cost;   // For each turn, since the pieces that follow will turn there too.
  double noise;      // On each leg, at first.
  double end_noise;  // On each final cell, at first.
  double rejoin;     // Cells tried that would let a colour be cut and joined elsewhere.

  // Other changes, as chances.
  double retime;
  double slide;
};

}  // namespace shunt::piecemover
