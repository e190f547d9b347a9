#include "engine/straightline/exact/goal_search.h"

#include <cmath>
#include <utility>

#include "engine/search/ida_star.h"
#include "engine/straightline/exact/backward_state.h"
#include "engine/straightline/exact/forward_plan.h"

namespace shunt::straightline {

int64_t GoalSearch::Quota() const {
  constexpr double kGrowth = 1.25;
  return std::llround(std::pow(kGrowth, restarts) * script.grid().size() * deadline * deadline);
}

GoalSearch::Result GoalSearch::Run(const ExactOptions& options, search::Budget& budget) const {
  for (const bool minds_gap : {false, true}) {
    const auto result =
        search::IdaStar(BackwardState(script, options, {minds_gap, goal, restarts}, budget),
                        {.min_cost = deadline, .max_cost = deadline}, budget);
    if (result.end != search::IdaEnd::kOptimal) {
      return {.refuted = result.end != search::IdaEnd::kOutOfBudget};
    }
    if (std::optional<Plan> plan = PlayForward(script, result.moves)) return {std::move(plan)};
  }
  return {};
}

}  // namespace shunt::straightline
