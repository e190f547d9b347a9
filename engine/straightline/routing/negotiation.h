// Plans one goal by negotiated congestion, as routers of circuits do (McMurchie and Ebeling, 1995).
//
// Each place on the line has a route through time, from some piece of the colour. Invariant: no two
// routes are on one cell at one time. They may want the same slot, but pay for it, and a slot that
// stays in demand grows dearer until one of them gives way. Once no slot is shared, the routes are
// a game.

#pragma once

#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "engine/search/budget.h"
#include "engine/search/random.h"
#include "engine/straightline/bounds/price_field.h"
#include "engine/straightline/model/idle_board.h"

namespace shunt::straightline {

class Negotiation {
 public:
  // The script must outlive it, as must the field, which is scratch that many may share.
  Negotiation(const Script& script, Goal goal, PriceField& field, uint64_t seed);

  // Keeps the routes that are on the line by then.
  void SetDeadline(int deadline);

  // Reroutes each place about once, and then revises the prices. Each route is a step of the meter.
  void RunPass(search::Meter& meter);

  [[nodiscard]] int deadline() const { return static_cast<int>(uses_.size()); }
  [[nodiscard]] int swaps() const { return std::accumulate(uses_.begin(), uses_.end(), 0); }
  // The swaps that have no slot to themselves, with several for each place that has no route.
  [[nodiscard]] int conflicts() const;

  // There must be no conflicts. Nothing if it is the opponent who fills the line.
  [[nodiscard]] std::optional<Plan> Play() const;

 private:
  using Route = std::vector<Cell>;  // By time. Empty if there is none.

  [[nodiscard]] CellSwap StepIn(const Route& route, int slot) const {
    return {script_.BeforeReplies(slot, route[slot + 1]), route[slot]};
  }
  [[nodiscard]] int PriceOf(int slot) const;
  // These two return the change in cost.
  int Add(int place, Route route);
  int Remove(int place);
  Route FindRoute(int place);
  void Reroute(std::span<const int> places);
  void RevisePrices();

  const Script& script_;
  Goal goal_;
  search::Random random_;
  std::vector<Colour> start_;
  std::vector<Cell> line_;
  std::vector<Route> routes_;  // By place.
  std::vector<Toll> blocks_;   // By time and place: the routes again, as a field reads them.
  std::vector<int> uses_;      // By slot.
  std::vector<int> history_;   // By slot: the part of its price that past demand has set.
  std::vector<Price> prices_;
  PriceField& field_;
};

}  // namespace shunt::straightline
