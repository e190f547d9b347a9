#include "engine/straightline/planner.h"

#include <algorithm>
#include <utility>

#include "engine/search/workers.h"
#include "engine/straightline/contest.h"
#include "engine/straightline/idle_board.h"

namespace shunt::straightline {
namespace {

// Raises the deadline until `attempt` wins. It is told of its failures so far, which also hasten
// the deadline, so that a long game does not take hundreds of attempts.
Outcome Ascend(const Board& board, Script& script, Outcome known, search::Budget& budget,
               auto attempt) {
  known.lower_bound = std::max(known.lower_bound, 1);
  known.unsolvable = !IdleBoard(board, script.grid()).can_be_won();
  int failures = 0;
  int deadline = known.lower_bound;
  for (; !known.unsolvable && deadline <= kMaxDeadline && !budget.Exhausted();
       deadline += 1 + failures / 3) {
    if (!script.Reach(deadline)) {
      known.unsolvable = deadline == known.lower_bound;
      break;
    }
    Contest contest(board, script, deadline, budget);
    known.plan = attempt(contest, failures);
    if (known.plan) break;
    if (!contest.refuted()) {
      ++failures;
    } else if (deadline == known.lower_bound) {
      ++known.lower_bound;
    }
  }
  return known;
}

}  // namespace

Outcome PlanGreedily(const Board& board, Script& script, search::Budget& budget) {
  return Ascend(board, script, {}, budget, [](Contest& contest, int failures) {
    return contest.TryGreedily(1 + failures / 3);
  });
}

Outcome PlanByBeam(const Board& board, Script& script, Outcome known,
                   const TurnBeamOptions& options, search::Budget& budget) {
  search::Workers workers(options.threads);
  if (!known.plan) {
    known = Ascend(
        board, script, std::move(known), budget,
        [&](Contest& contest, int /*failures*/) { return contest.TryBeam(options, workers); });
    if (!known.plan) return known;
  }
  // The shortest deadline that is not refuted, among those tried.
  int open = static_cast<int>(known.plan->size());
  script.Reach(open);
  for (int deadline = open - 1; deadline >= std::max(known.lower_bound, 1); --deadline) {
    if (budget.Exhausted()) return known;
    Contest contest(board, script, deadline, budget);
    if (std::optional<Plan> plan = contest.TryBeam(options, workers)) {
      deadline = static_cast<int>(plan->size());
      known.plan = std::move(plan);
    }
    if (!contest.refuted()) open = deadline;
  }
  known.lower_bound = open;
  return known;
}

}  // namespace shunt::straightline
