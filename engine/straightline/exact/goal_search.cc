#include "engine/straightline/exact/goal_search.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "engine/search/ida_star.h"
#include "engine/straightline/bounds/goal_field.h"
#include "engine/straightline/exact/backward_state.h"
#include "engine/straightline/exact/forward_plan.h"
#include "engine/straightline/verifier.h"

namespace shunt::straightline {
namespace {

constexpr double kQuotaGrowth = 1.25;
constexpr size_t kLikelyGoals = 4;

std::optional<Plan> SearchLikelyGoals(const Script& script, int deadline, search::Budget& budget) {
  const auto goals = OpenGoals(IdleBoard(script, deadline), budget);
  if (!goals) return std::nullopt;
  for (const Goal goal : std::span(*goals).first(std::min(goals->size(), kLikelyGoals))) {
    const GoalSearch search{script, goal, deadline};
    search::Budget stage = budget.Aside(search.Quota());
    if (GoalSearch::Result result = search.Run({}, stage); result.plan)
      return std::move(result.plan);
  }
  return std::nullopt;
}

}  // namespace

int64_t GoalSearch::Quota() const {
  return std::llround(std::pow(kQuotaGrowth, restarts) * script.grid().size() * deadline *
                      deadline);
}

GoalSearch::Result GoalSearch::Run(const ExactOptions& options, search::Budget& budget) const {
  const auto result = search::IdaStar(
      BackwardState(script, options, {.only_goal = goal, .shuffle = restarts}, budget),
      {.min_cost = deadline, .max_cost = deadline}, budget);
  if (result.end != search::IdaEnd::kOptimal) {
    return {.refuted = result.end != search::IdaEnd::kOutOfBudget};
  }
  std::optional<Plan> plan = PlayForward(script, result.moves);
  // Earlier deadlines may not have been refuted, so some line may chance to fill on the way.
  if (plan) plan = CutAtFirstWin(script.puzzle(), *std::move(plan));
  return {std::move(plan)};
}

Outcome ShortenByLikelyGoals(const Script& script, Outcome known, search::Budget& budget) {
  int low = std::max(known.lower_bound, 1);
  while (known.plan && low < std::ssize(*known.plan) && !budget.Exhausted()) {
    // The bound is usually nearer to the optimum than the plan is.
    const int deadline = low + (static_cast<int>(known.plan->size()) - low) / 4;
    if (std::optional<Plan> plan = SearchLikelyGoals(script, deadline, budget)) {
      known.plan = std::move(plan);
      budget.ReportAnswer(static_cast<int>(known.plan->size()));
    } else {
      low = deadline + 1;
    }
  }
  return known;
}

}  // namespace shunt::straightline
