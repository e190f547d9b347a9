// Column generation: finds the prices and tolls with which a PriceField rules a position out, if
// there are any.
//
// They are the duals of a linear programme: send as much as possible along pieces' routes to the
// wanted cells, with each turn carrying at most its number of swaps, and each start, end and ride
// on an opponent's swap taken by at most one piece. Routes are generated as needed, by reading the
// cheapest ones off the field of the current duals. Only that integer field ever rules anything
// out, never the programme, so rounding can cost time but never a proof.

#pragma once

#include <span>
#include <vector>

#include "engine/search/budget.h"
#include "engine/straightline/bounds/packing_lp.h"
#include "engine/straightline/bounds/price_field.h"
#include "engine/straightline/model/grid.h"
#include "engine/straightline/model/script.h"

namespace shunt::straightline {

// The demand that `colour` should cover `cells` at `time`.
struct Subgoal {
  const Script& script;
  std::span<const Colour> start;
  Colour colour;
  int time;
  std::span<const Cell> cells;
};

class FlowBound {
 public:
  // True if the subgoal cannot be met; `proof` then shows it. `estimate` is any field of the same
  // colour that reaches the subgoal's time, made with a price of 1 a slot; it supplies first
  // routes.
  bool Refutes(const Subgoal& subgoal, const PriceField& estimate, PriceField& proof,
               search::Budget& budget);

  // How scarce each slot is for a subgoal that can be met: its price if there were a few too few.
  // Valid until the next call. `scratch` is overwritten.
  std::span<const Price> Scarcity(const Subgoal& subgoal, const PriceField& estimate,
                                  PriceField& scratch, search::Budget& budget);

  // For the last subgoal that was not refuted: how much flows onto `swap.a` from `swap.b` in the
  // turn. If those are equal, the part of the turn's slots that is left unused.
  [[nodiscard]] float FlowThrough(int turn, CellSwap swap) const;

 private:
  struct Place {
    int16_t time;
    Cell cell;
  };
  struct Flow {
    int turn;
    CellSwap swap;
    float amount;
  };

  void Begin(const Subgoal& subgoal, const PriceField& estimate, double share_of_slots);
  void ReuseRoutes(const Subgoal& subgoal);
  int AddCheapestRoutes(const Subgoal& subgoal, const PriceField& field);
  bool AddRouteIfItGains(const Subgoal& subgoal);
  int ResourceAt(const Grid& grid, int time, Cell cell);
  void PriceByDuals(const Subgoal& subgoal, PriceField& field);
  void KeepSolution(const Subgoal& subgoal);

  PackingLp programme_;  // Its first resources are the turns; the rest are `places_`.
  int turns_ = 0;
  std::vector<Place> places_;
  std::vector<int32_t> resource_at_;  // By time and cell; 0 if there is none.

  // A route is the piece's cell at each time up to the subgoal's.
  std::vector<Cell> route_;
  std::vector<int> route_resources_;
  std::vector<Cell> routes_;  // One for each column.

  std::vector<Price> prices_;
  std::vector<Toll> tolls_;

  // The last solution. A search's next subgoal is usually one swap earlier, and most routes fit it.
  std::vector<Cell> kept_routes_;
  int kept_time_ = -1;
  Colour kept_colour_ = 0;
  std::vector<Flow> flows_;
  std::vector<float> unused_;  // By turn.
};

}  // namespace shunt::straightline
