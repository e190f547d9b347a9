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
  if (known.plan) last_deadline = std::min<int>(last_deadline, std::ssize(*known.plan) - 1);
  for (const bool minds_gap : {false, true}) {
    const auto result = search::IdaStar(
        BackwardState(script, options, {.minds_gap = minds_gap}, budget),
        {.min_cost = known.lower_bound, .max_cost = last_deadline, .threads = threads}, budget);
    known.lower_bound = result.lower_bound;
    known.unsolvable = result.end == search::IdaEnd::kNoAnswer;
    if (result.end != search::IdaEnd::kOptimal) return;
    if (std::optional<Plan> plan = PlayForward(script, result.moves)) {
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
  return known;
}

}  // namespace shunt::straightline
