#include "engine/straightline/exact_search.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/search/ida_star.h"
#include "engine/straightline/backward_state.h"
#include "engine/straightline/forward_plan.h"
#include "engine/straightline/goal_pool.h"
#include "engine/straightline/quick_search.h"
#include "engine/straightline/script.h"

namespace shunt::straightline {
namespace {

// Until either of these, a goal costs too little to be given a search, or a thread, of its own.
constexpr int kShortDeadline = 20;
constexpr int64_t kShortWork = 100'000;

// One IDA* over all goals, up to the last deadline.
void Deepen(const Puzzle& puzzle, const ExactOptions& options, int last_deadline, int threads,
            search::Budget& budget, Outcome& known) {
  if (known.plan) last_deadline = std::min<int>(last_deadline, std::ssize(*known.plan) - 1);
  for (const bool strict : {false, true}) {
    const BackwardState::Rules rules{strict, options.patience, options.skip_reorderings};
    const auto result = search::IdaStar(BackwardState(puzzle, rules, budget),
                                        {.min_cost = known.lower_bound,
                                         .max_cost = last_deadline,
                                         .threads = threads,
                                         .table_bytes = options.table_bytes},
                                        budget);
    known.lower_bound = result.lower_bound;
    known.unsolvable = result.end == search::IdaEnd::kNoAnswer;
    if (result.end != search::IdaEnd::kOptimal) return;
    if (std::optional<Plan> plan = PlayForward(puzzle, result.moves)) {
      known.plan = std::move(plan);
      return;
    }
  }
}

}  // namespace

Outcome SearchExactly(const Puzzle& puzzle, Outcome known, const ExactOptions& options,
                      search::Budget& budget) {
  if (!known.plan && known.lower_bound == 0) {
    known = SearchQuickly(puzzle, options.quick_positions, budget);
  }
  if (!known.settled() && options.tries > 0) {
    search::Budget short_games = budget.Stage(1, kShortWork);
    Deepen(puzzle, options, kShortDeadline, 1, short_games, known);
    if (!known.settled()) known = SearchGoalByGoal(puzzle, std::move(known), options, budget);
  }
  if (!known.settled()) Deepen(puzzle, options, kMaxDeadline, options.threads, budget, known);
  return known;
}

}  // namespace shunt::straightline
