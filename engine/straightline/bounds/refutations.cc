#include "engine/straightline/bounds/refutations.h"

#include <algorithm>
#include <vector>

#include "engine/straightline/bounds/flow_bound.h"
#include "engine/straightline/bounds/goal_field.h"

namespace shunt::straightline {

void Refutations::AddAll(const Script& script, Colour colour, const PriceField& proof, int first) {
  std::vector<Cell> cells;
  for (int deadline = first; deadline <= proof.last_time(); ++deadline) {
    for (int line = 0; line < script.grid().lines(); ++line) {
      cells.clear();
      script.grid().ForEachOnLine(
          line, [&](Cell cell) { cells.push_back(script.AfterReplies(deadline - 1, cell)); });
      if (proof.Slack(deadline, cells) < 0) Add({static_cast<int8_t>(line), colour}, deadline);
    }
  }
}

int Refutations::Ahead(Goal goal, int deadline, int last_deadline) {
  const int survived = Of(goal).survived.value_or(last_deadline + 1);
  if (survived <= deadline) return deadline;
  return std::min(deadline + (survived - deadline) / 2, last_deadline);
}

std::optional<PriceField> RefuteByFlows(const Script& script, Goal goal, int deadline,
                                        search::Budget& budget) {
  const IdleBoard idle(script, deadline);
  const auto listed = std::ranges::find_if(idle.goals(), [goal](Goal other) {
    return other.line == goal.line && other.colour == goal.colour;
  });
  if (listed == idle.goals().end()) return std::nullopt;
  GoalField estimate;
  estimate.Aim(idle, *listed);
  PriceField proof;
  if (estimate.slack() < 0 ||
      !FlowBound().Refutes(estimate.AsSubgoal(idle), estimate.field(), proof, budget))
    return std::nullopt;
  return proof;
}

}  // namespace shunt::straightline
