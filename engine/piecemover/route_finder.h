// The cheapest way to add one piece to a plan: a shortest path through the phases of a window.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "engine/piecemover/phase_plan.h"
#include "engine/piecemover/route.h"
#include "engine/piecemover/sweep.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

class RouteFinder {
 public:
  struct Request {
    Colour colour;
    Spot start;  // At the period's first layer.
    Period period;
    Window window;
    // In moves. Dearer routes may be missed; the less it is, the finer the costs.
    double reach;
    double leg_cost = 0;  // Charged for each phase in which the piece moves.
    double noise = 0;     // The most that is added to that at random, for each phase and line.
    int depth = 15;       // At least this; see Sweep.
  };

  explicit RouteFinder(SweepKernel kernel = SweepKernels().front());

  // Finds the cost of every cell of the window at the period's last layer.
  void Search(const PhasePlan& plan, const Request& request, search::Random& random);

  [[nodiscard]] const Request& request() const { return request_; }

  // Costs count `move_cost()` for a move, from `free_cost()` for a route that adds no move. They
  // mean nothing for a cell that is taken.
  [[nodiscard]] int move_cost() const { return move_cost_; }
  [[nodiscard]] int free_cost() const { return kMovesSaved * move_cost_; }
  // With the usual share of leg costs.
  [[nodiscard]] int CostOfMoves(double moves) const {
    return free_cost() +
           static_cast<int>(move_cost_ * std::min<double>(moves + UsualLegCosts(), kOutOfReach));
  }
  [[nodiscard]] int CostOf(Spot end) const {
    return request_.window.Contains(request_.period.last, end) ? *CostsFrom(end) : kOutOfReach;
  }
  // With the costs of the following lines, to the end of their block.
  [[nodiscard]] const uint8_t* CostsFrom(Spot end) const { return Cost(request_.period.last, end); }

  // `end` must be free and within reach, and the plan as it was in the search.
  [[nodiscard]] Route RouteTo(const PhasePlan& plan, Spot end) const;

 private:
  // A piece that stands in the way of a train saves it a push, so a cost can be negative.
  static constexpr int kMovesSaved = 3;

  [[nodiscard]] double UsualLegCosts() const {
    return 4 * (request_.leg_cost + request_.noise / 2);
  }
  [[nodiscard]] const uint8_t* Cost(int layer, Spot spot) const {
    const Range positions = request_.window.positions(layer);
    return costs_[(layer - request_.period.first) * layer_lines_].bytes.data() +
           CostIndex(spot.position - positions.low, spot.line - request_.window.lines(layer).low,
                     positions.length());
  }
  [[nodiscard]] int StartOfLeg(const PhasePlan& plan, int phase, Spot end, int wanted) const;
  void DrawLegCosts(search::Random& random);

  struct alignas(64) CacheLine {
    std::array<uint8_t, 64> bytes;
  };

  SweepKernel kernel_;
  Request request_{};
  int move_cost_ = 1;
  int layer_lines_ = 0;
  std::vector<CacheLine> costs_;
  std::vector<uint8_t> noise_;
  std::vector<uint8_t> leg_costs_;  // Each phase reads them from its own offset.
};

}  // namespace shunt::piecemover
