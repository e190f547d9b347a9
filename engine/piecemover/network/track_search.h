// The state that is annealed on one colour's tracks. Every edit is priced with the best core for
// the new tree, so one step can move a whole branch, and all the pieces that must make up for it.
//
// Invariant: the tracks are a tree through all of the colour's pieces, and cost() is their price.

#pragma once

#include <vector>

#include "engine/piecemover/network/flow_solver.h"
#include "engine/piecemover/network/tracks.h"
#include "engine/piecemover/network/traffic.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

class TrackSearch {
 public:
  // `spacing` is the usual distance between two of the pieces.
  TrackSearch(Tracks tracks, double spacing);

  // Comes before any change, and whenever the solver has been used for other tracks. False if it
  // finds no core.
  [[nodiscard]] bool Resume(FlowSolver& solver, const Traffic& others);

  [[nodiscard]] const Tracks& tracks() const { return tracks_; }
  [[nodiscard]] int cost() const { return cost_; }

  void TryChange(search::Random& random, double allowance);

 private:
  void MoveOn();
  [[nodiscard]] int CellNearEdits() const;

  // These edit the tracks at the root. They return false if they could not.
  bool Edit(int most_growth, search::Random& random);
  bool Regraft(int most_growth, search::Random& random);
  bool Slide(search::Random& random);
  bool GrowOrTrim(search::Random& random);

  int CastRay(search::Random& random);
  int ChooseCut(int from, int least_length, search::Random& random) const;
  bool SlideOnce(int first, int last, int way, int side);

  Tracks tracks_;
  FlowSolver* solver_ = nullptr;
  int longest_leg_;
  int cost_ = 0;
  int root_;  // The solver's, and where the next edit is made.
  int heading_ = 0;
  int changes_ = 0;
  std::vector<Link> ray_;
};

}  // namespace shunt::piecemover
