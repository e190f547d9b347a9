// A plan as a number of phases, alternately vertical and horizontal, with the board stored between
// them as layers. Within a phase each line is on its own, and keeps the order of its pieces.
//
// For each phase and cell it stores the colour before, the colour after, and the flow: the signed
// number of pieces that cross to the next position. A cell with any of these is *touched*. A line
// takes one push for each touched cell that ends empty, so the whole cost is the touched cells less
// the pieces, and adding or removing a route updates it exactly. Pieces have no identity: a route
// is any way to follow the flow that overtakes no other colour.

#pragma once

#include <cstdint>
#include <vector>

#include "engine/piecemover/puzzle.h"
#include "engine/piecemover/route.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

class PhasePlan {
 public:
  // One phase's arrays, as one colour sees them. They may be read a vector past any cell.
  struct Planes {
    const uint8_t* ends;  // The colour before, plus 16 times the colour after.
    const int8_t* flow;
    const int8_t* own_flow;  // That colour's part of the flow.
  };

  // With no pieces. Colours are numbered from 1 to `colours`; `phases` is even.
  PhasePlan(int size, int colours, int phases);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int colours() const { return colours_; }
  [[nodiscard]] int phases() const { return phases_; }
  [[nodiscard]] Period whole() const { return {0, phases_}; }
  [[nodiscard]] Window board() const { return {{1, size_}, {1, size_}}; }
  [[nodiscard]] int cost() const { return cost_; }

  [[nodiscard]] int pitch() const { return pitch_; }
  [[nodiscard]] int IndexOf(Spot spot) const { return spot.position * pitch_ + spot.line; }
  [[nodiscard]] Planes planes(int phase, Colour colour) const {
    const uint8_t* ends = &bytes_[phase * phase_bytes_];
    const auto* flow = reinterpret_cast<const int8_t*>(ends + plane_bytes_);
    return {ends, flow, flow + OwnFlowOffset(colour)};
  }

  [[nodiscard]] Colour Before(int phase, Spot spot) const {
    return planes(phase, 1).ends[IndexOf(spot)] & 15;
  }
  [[nodiscard]] Colour After(int phase, Spot spot) const {
    return planes(phase, 1).ends[IndexOf(spot)] >> 4;
  }
  [[nodiscard]] int Flow(int phase, Spot spot) const {
    return planes(phase, 1).flow[IndexOf(spot)];
  }
  // The colour at one of the period's layers. Only the phases of the period are consulted.
  [[nodiscard]] Colour At(int layer, Spot spot, Period period) const {
    return layer < period.last ? Before(layer, spot) : After(layer - 1, spot.Turned());
  }
  // The positions joined to the spot by flow: a train, and the cells that it sweeps.
  [[nodiscard]] Range Stretch(int phase, Spot spot) const;

  // Whether the route's cells are free, and it overtakes no other colour.
  [[nodiscard]] bool Admits(const Route& route, Period period) const;
  // These return the change in cost.
  int Add(const Route& route, Period period) { return Change(route, period, 1); }
  int Remove(const Route& route, Period period) { return Change(route, period, -1); }

  // A route through the piece on the spot, chosen at random among those of its like.
  Route Trace(int layer, Spot spot, Period period, search::Random& random) const;

  // The route that keeps the piece's place among all the pieces of each line.
  [[nodiscard]] Route TraceInOrder(Spot start, Period period) const;

  // Makes the pushes of the spot's stretch two phases later (`shift` 1) or earlier (-1), which
  // never costs more. Up to `depth` levels of stretches that are in the way are shifted first.
  // Nothing outside `region` changes.
  bool Retime(int phase, Spot spot, int shift, int depth, const Window& region);

  // Adds two idle phases at the layer.
  void InsertPhases(int layer);

  // Takes over the region from a copy of this plan that has changed nowhere else, at a cost of
  // `change`.
  void Adopt(const PhasePlan& copy, const Window& region, int change);

  [[nodiscard]] Plan Pushes() const;

 private:
  [[nodiscard]] size_t OwnFlowOffset(Colour colour) const {
    return colours_ > 1 ? colour * plane_bytes_ : 0;
  }
  uint8_t* ends(int phase) { return &bytes_[phase * phase_bytes_]; }

  int Change(const Route& route, Period period, int sign);
  template <int kTime>
  int Follow(int phase, Spot spot, Colour colour, search::Random& random) const;
  [[nodiscard]] int Touched(int phase, int line, Range positions) const;

  int size_;
  int colours_;
  int phases_;
  int pitch_;
  size_t plane_bytes_;
  size_t phase_bytes_;  // Ends, flow and, if there are several colours, the flow of each.
  std::vector<uint8_t> bytes_;
  int cost_ = 0;
};

}  // namespace shunt::piecemover
