#include "engine/straightline/exact/exact_search.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/search/ida_star.h"
#include "engine/straightline/bounds/parity.h"
#include "engine/straightline/exact/backward_state.h"
#include "engine/straightline/exact/forward_plan.h"
#include "engine/straightline/exact/goal_pool.h"

namespace shunt::straightline {
namespace {

// Until either of these, a goal costs too little to be given a search, or a thread, of its own.
constexpr int kShortDeadline = 20;
constexpr int64_t kShortWork = 100'000;

// One IDA* over all goals, up to the last deadline. Only if its win turns out to be on a line that
// was full already does it search again, minding the gap.
void SearchAllGoals(const Script& script, const ExactOptions& options, int last_deadline,
                    int threads, search::Budget& budget, Outcome& known) {
  last_deadline = std::min(last_deadline, script.LastDeadlineToBeat(known));
  for (const bool minds_gap : {false, true}) {
    const auto result = search::SolveByIda(
        BackwardState(script, options, {.minds_gap = minds_gap}, budget), budget,
        {.min_cost = known.lower_bound, .max_cost = last_deadline, .threads = threads});
    known.lower_bound = static_cast<int>(result.bound.value_or(known.lower_bound));
    known.unsolvable = result.end == search::End::kNoAnswer;
    if (!result.answer) return;
    if (std::optional<Plan> plan = PlayForward(script, *result.answer)) {
      known.plan = std::move(plan);
      return;
    }
  }
}

}  // namespace

std::optional<Plan> WinInTurn(const Board& board, Roll roll) {
  const Puzzle puzzle{board, {{roll, {}}}};
  search::Budget unlimited;
  Outcome known = WithParityBound(puzzle, {});
  if (!known.settled()) SearchAllGoals(Script(puzzle), {}, roll.swaps, 1, unlimited, known);
  return known.plan;
}

Outcome SearchExactly(const Script& script, Outcome known, const ExactOptions& options,
                      search::Budget& budget) {
  known = WithParityBound(script.puzzle(), std::move(known));
  if (!known.settled() && options.goal_tries > 0) {
    search::Budget short_games = budget.Stage(1, kShortWork);
    SearchAllGoals(script, options, kShortDeadline, 1, short_games, known);
    if (!known.settled()) known = SearchGoalByGoal(script, std::move(known), options, budget);
  }
  if (!known.settled())
    SearchAllGoals(script, options, kMaxDeadline, options.threads, budget, known);
  return script.Concluding(std::move(known));
}

}  // namespace shunt::straightline
