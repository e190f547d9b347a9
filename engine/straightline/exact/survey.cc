#include "engine/straightline/exact/survey.h"

#include <algorithm>

#include "engine/search/workers.h"
#include "engine/straightline/bounds/goal_field.h"
#include "engine/straightline/exact/goal_search.h"
#include "engine/straightline/verifier.h"

namespace shunt::straightline {
namespace {

std::vector<GoalFacts> AllGoals(const Script& script, const Outcome& known) {
  const IdleBoard idle(script);
  std::vector<GoalFacts> goals;
  for (int line = 0; line < script.grid().lines(); ++line) {
    for (Colour colour = 0; colour < kMaxColours; ++colour) {
      const auto pieces = std::ssize(idle.pieces(colour));
      if (pieces > 0)
        goals.push_back({.goal = {static_cast<int8_t>(line), colour},
                         .is_impossible = known.unsolvable || pieces < script.grid().size()});
    }
  }
  return goals;
}

void Estimate(const Script& script, std::vector<GoalFacts>& goals, search::Budget& budget) {
  IdleBoard idle(script);
  GoalField field;
  search::Meter meter(budget);
  for (int deadline = 1; deadline <= script.slots(); ++deadline) {
    const auto is_waiting = [&](const GoalFacts& facts) {
      return !facts.is_impossible && facts.estimate == deadline;
    };
    if (std::ranges::none_of(goals, is_waiting)) return;
    idle.SetDeadline(deadline);
    for (GoalFacts& facts : goals) {
      if (!is_waiting(facts)) continue;
      if (!meter.Step()) return;
      const auto listed = std::ranges::find_if(idle.goals(), [&](Goal goal) {
        return goal.line == facts.goal.line && goal.colour == facts.goal.colour;
      });
      if (listed != idle.goals().end()) field.Aim(idle, *listed);
      if (listed == idle.goals().end() || field.slack() < 0) ++facts.estimate;
    }
  }
}

void NoteWin(const Puzzle& puzzle, const Plan& shortest, std::vector<GoalFacts>& goals) {
  const int size = puzzle.board.size;
  Match match(puzzle);
  for (const Swap swap : shortest) match.Play(swap).IgnoreError();
  for (GoalFacts& facts : goals) {
    const Line line = Line::Numbered(facts.goal.line, size);
    facts.is_met = std::ranges::count(match.winning_lines(), line) > 0 &&
                   match.board()[line.SquareAt(0, size)] == facts.goal.colour;
  }
}

}  // namespace

std::vector<GoalFacts> SurveyGoals(const Script& script, const Outcome& known, int threads,
                                   search::Budget& budget) {
  std::vector<GoalFacts> goals = AllGoals(script, known);
  search::Budget estimating = budget.Stage(0.5);
  Estimate(script, goals, estimating);
  for (GoalFacts& facts : goals) facts.lower_bound = std::max(facts.estimate, known.lower_bound);
  if (known.plan && known.settled()) NoteWin(script.puzzle(), *known.plan, goals);

  // Each round gives every open goal one search, the nearest first, so that a hard one holds up
  // none.
  search::Workers workers(budget.repeatable() ? 1 : threads);
  std::vector<int> restarts(goals.size());
  while (true) {
    std::vector<size_t> open;
    for (size_t index = 0; index < goals.size(); ++index) {
      GoalFacts& facts = goals[index];
      const bool is_past_end = facts.lower_bound > script.slots();
      facts.is_impossible |= is_past_end && script.is_whole();
      if (!facts.is_met && !facts.is_impossible && !is_past_end) open.push_back(index);
    }
    if (open.empty() || budget.Exhausted()) return goals;
    std::ranges::stable_sort(open, {}, [&](size_t index) { return goals[index].lower_bound; });
    workers.ForEach(static_cast<int>(open.size()), [&](int job) {
      constexpr int kMostRestarts = 60;  // By then the quota is as good as endless.
      if (budget.Exhausted()) return;
      GoalFacts& facts = goals[open[job]];
      int& tries = restarts[open[job]];
      const GoalSearch search{script, facts.goal, facts.lower_bound, tries, /*is_alone=*/true};
      search::Budget stage = budget.Aside(search.Quota());
      stage.Spend(1);
      const GoalSearch::Result result = search.Run({}, stage);
      facts.is_met = result.plan.has_value();
      facts.lower_bound += result.refuted ? 1 : 0;
      tries = result.refuted ? 0 : std::min(tries + 1, kMostRestarts);
    });
  }
}

}  // namespace shunt::straightline
