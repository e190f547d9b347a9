// The cheap lower bound on the swaps that fill one line with one colour.

#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "engine/search/budget.h"
#include "engine/straightline/bounds/flow_bound.h"
#include "engine/straightline/bounds/price_field.h"
#include "engine/straightline/model/idle_board.h"
#include "engine/straightline/model/script.h"

namespace shunt::straightline {

// A quick PriceField for a goal, at a price of 1 a slot. The line needs as many pieces as it has
// cells, so it needs one from as far as the last of the nearest that many. Each nearer piece is
// tolled up to that distance. The field then counts the swaps that bring those pieces to the line,
// plus the detour to every cell of the line that is not the nearest for any of them.
class GoalField {
 public:
  // At the idle board's deadline. Does nothing if the field is already this one.
  void Aim(const IdleBoard& idle, Goal goal) { Aim(idle, goal, 0); }

  // The swaps that the goal takes by this count, were there slots enough. Nothing if some piece
  // that it needs cannot get there by the deadline at all.
  std::optional<int> EstimateSwaps(const IdleBoard& idle, Goal goal);

  // The swaps to spare by this count. If negative, the goal cannot be met at the deadline.
  [[nodiscard]] int slack() const { return slack_; }
  // This is of no use if the slack is negative.
  [[nodiscard]] const PriceField& field() const { return field_; }
  // The caller puts back whatever it changes.
  Price* MutableRow(int time) { return field_.at(time); }

  // The goal itself, for a FlowBound.
  [[nodiscard]] Subgoal AsSubgoal(const IdleBoard& idle) const {
    return {idle.script(), idle.at(0), goal_.colour, idle.deadline(),
            std::span(line_).first(idle.script().grid().size())};
  }

 private:
  // Gives up once the slack is below the least.
  void Aim(const IdleBoard& idle, Goal goal, int least_slack);
  std::span<const Price> DistancesToLine(const Script& script, int line, int deadline);

  // For each line, since the colours share them.
  std::vector<Price> distances_;
  std::array<int16_t, Line::CountOn(kMaxSize)> distances_deadline_{};

  Goal goal_;
  std::vector<Price> prices_;
  std::array<Cell, kMaxSize> line_{};  // After the replies to the last slot, as fields count time.
  std::vector<Toll> tolls_;
  PriceField field_;
  int slack_ = 0;
};

// The goals that the holes and their fields leave possible at the idle board's deadline, those with
// the most slack first. Each goal costs a step of the budget, and there is no list if that runs
// out.
std::optional<std::vector<Goal>> OpenGoals(const IdleBoard& idle, search::Budget& budget);

}  // namespace shunt::straightline
