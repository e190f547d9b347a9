#include "engine/straightline/beam/planner.h"

#include <algorithm>
#include <utility>

#include "engine/search/workers.h"
#include "engine/straightline/beam/deadline_beam.h"
#include "engine/straightline/model/idle_board.h"

namespace shunt::straightline {
namespace {

// Raises the deadline until `attempt` wins. It is told of its failures so far, which also hasten
// the deadline, so that a long game does not take hundreds of attempts.
Outcome RaiseDeadline(const Script& script, Outcome known, search::Budget& budget, auto attempt) {
  known.lower_bound = std::max(known.lower_bound, 1);
  known.unsolvable = !IdleBoard(script).can_be_won();
  int failures = 0;
  int deadline = known.lower_bound;
  for (; !known.unsolvable && deadline <= kMaxDeadline && !budget.Exhausted();
       deadline += 1 + failures / 3) {
    if (deadline > script.slots()) {
      known.unsolvable = deadline == known.lower_bound;
      break;
    }
    DeadlineBeam beam(script, deadline, budget);
    known.plan = attempt(beam, failures);
    if (known.plan) break;
    if (!beam.refuted()) {
      ++failures;
    } else if (deadline == known.lower_bound) {
      ++known.lower_bound;
    }
  }
  return known;
}

}  // namespace

Outcome PlanGreedily(const Script& script, search::Budget& budget) {
  return RaiseDeadline(script, {}, budget, [](DeadlineBeam& beam, int failures) {
    return beam.TryGreedily(1 + failures / 3);
  });
}

Outcome PlanByBeam(const Script& script, Outcome known, const TurnBeamOptions& options,
                   search::Budget& budget) {
  search::Workers workers(options.threads);
  if (!known.plan) {
    known = RaiseDeadline(
        script, std::move(known), budget,
        [&](DeadlineBeam& beam, int /*failures*/) { return beam.TryBeam(options, workers); });
    if (!known.plan) return known;
  }
  // The shortest deadline that is not refuted, among those tried.
  int open = static_cast<int>(known.plan->size());
  for (int deadline = open - 1; deadline >= std::max(known.lower_bound, 1); --deadline) {
    if (budget.Exhausted()) return known;
    DeadlineBeam beam(script, deadline, budget);
    if (std::optional<Plan> plan = beam.TryBeam(options, workers)) {
      deadline = static_cast<int>(plan->size());
      known.plan = std::move(plan);
    }
    if (!beam.refuted()) open = deadline;
  }
  known.lower_bound = open;
  return known;
}

}  // namespace shunt::straightline
