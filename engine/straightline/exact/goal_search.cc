#include "engine/straightline/exact/goal_search.h"

#include <cmath>
#include <utility>

#include "engine/search/ida_star.h"
#include "engine/straightline/exact/backward_state.h"
#include "engine/straightline/exact/forward_plan.h"

namespace shunt::straightline {
namespace {

// The plan, whose end has the goal's line full, if it is its last swap that fills it.
std::optional<Plan> IfItFills(const Script& script, Goal goal, Plan plan) {
  const Grid& grid = script.grid();
  Board board = script.puzzle().board;
  for (int slot = 0; slot + 1 < std::ssize(plan); ++slot) {
    std::swap(board[plan[slot].a], board[plan[slot].b]);
    for (const CellSwap reply : script.replies(slot))
      std::swap(board[grid.SquareAt(reply.a)], board[grid.SquareAt(reply.b)]);
  }
  bool had_gap = false;
  grid.ForEachOnLine(goal.line,
                     [&](Cell cell) { had_gap |= board[grid.SquareAt(cell)] != goal.colour; });
  return had_gap ? std::optional(std::move(plan)) : std::nullopt;
}

}  // namespace

int64_t GoalSearch::Quota() const {
  constexpr double kGrowth = 1.25;
  return std::llround(std::pow(kGrowth, restarts) * script.grid().size() * deadline * deadline);
}

GoalSearch::Result GoalSearch::Run(const ExactOptions& options, search::Budget& budget) const {
  for (const bool minds_gap : {false, true}) {
    const auto result =
        search::SolveByIda(BackwardState(script, options, {minds_gap, goal, restarts}, budget),
                           budget, {.min_cost = deadline, .max_cost = deadline});
    if (!result.answer) return {.refuted = result.end != search::End::kOutOfBudget};
    std::optional<Plan> plan = is_alone ? IfItFills(script, goal, SwapsOf(script, *result.answer))
                                        : PlayForward(script, *result.answer);
    if (plan) return {std::move(plan)};
  }
  return {};
}

}  // namespace shunt::straightline
