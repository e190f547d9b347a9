#include "engine/straightline/attempt.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "engine/search/ida_star.h"
#include "engine/straightline/backward_state.h"
#include "engine/straightline/forward_plan.h"
#include "engine/straightline/goal_field.h"
#include "engine/straightline/script.h"
#include "engine/straightline/verifier.h"

namespace shunt::straightline {
namespace {

constexpr double kQuotaGrowth = 1.25;
constexpr size_t kLikelyGoals = 4;

std::optional<Plan> AttemptLikelyGoals(const Puzzle& puzzle, int deadline, search::Budget& budget) {
  Script script(puzzle.board.size, puzzle.turns);
  script.Reach(deadline);
  IdleBoard idle(puzzle.board, script.grid());
  idle.SetDeadline(script, deadline);
  const auto goals = GoalField().Hopefuls(script, idle, deadline, budget);
  if (!goals) return std::nullopt;
  for (const Goal goal : std::span(*goals).first(std::min(goals->size(), kLikelyGoals))) {
    const Attempt attempt{puzzle, goal, deadline};
    search::Budget stage = budget.Aside(attempt.Quota());
    if (Attempt::Result result = attempt.Run({}, stage); result.plan) return std::move(result.plan);
  }
  return std::nullopt;
}

}  // namespace

int64_t Attempt::Quota() const {
  return std::llround(std::pow(kQuotaGrowth, number) * puzzle.board.size * deadline * deadline);
}

Attempt::Result Attempt::Run(const ExactOptions& options, search::Budget& budget) const {
  const BackwardState::Rules rules{.patience = options.patience,
                                   .skip_reorderings = options.skip_reorderings,
                                   .only_goal = goal,
                                   .shuffle = number};
  const auto result = search::IdaStar(
      BackwardState(puzzle, rules, budget),
      {.min_cost = deadline, .max_cost = deadline, .table_bytes = options.table_bytes}, budget);
  if (result.end != search::IdaEnd::kOptimal) {
    return {.refuted = result.end != search::IdaEnd::kOutOfBudget};
  }
  std::optional<Plan> plan = PlayForward(puzzle, result.moves);
  // Earlier deadlines may not have been refuted, so some line may chance to fill on the way.
  if (plan) plan = CutAtFirstWin(puzzle, *std::move(plan));
  return {std::move(plan)};
}

Outcome ShortenByAttempts(const Puzzle& puzzle, Outcome known, search::Budget& budget) {
  int low = std::max(known.lower_bound, 1);
  while (known.plan && low < std::ssize(*known.plan) && !budget.Exhausted()) {
    // The bound is usually nearer to the optimum than the plan is.
    const int deadline = low + (static_cast<int>(known.plan->size()) - low) / 4;
    if (std::optional<Plan> plan = AttemptLikelyGoals(puzzle, deadline, budget)) {
      known.plan = std::move(plan);
      budget.ReportAnswer(static_cast<int>(known.plan->size()));
    } else {
      low = deadline + 1;
    }
  }
  return known;
}

}  // namespace shunt::straightline
