#include "engine/straightline/beam/player.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/straightline/beam/deadline_beam.h"
#include "engine/straightline/bounds/parity.h"
#include "engine/straightline/exact/exact_search.h"
#include "engine/straightline/verifier.h"

namespace shunt::straightline {
namespace {

// Raises the deadline until `attempt` wins. It is told of its failures so far, which also hasten
// the deadline, so that a long game does not take hundreds of attempts.
Outcome RaiseDeadline(const Script& script, Outcome known, search::Budget& budget, auto attempt) {
  known = WithParityBound(script.puzzle(), std::move(known));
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

// Until the most promising goal falls to its best-looking swap at every step.
Outcome PlanGreedily(const Script& script, search::Budget& budget) {
  Outcome known;
  if (const Puzzle& puzzle = script.puzzle(); !puzzle.turns.empty()) {
    const Roll roll = puzzle.turns.front().roll;
    known.plan = WinInTurn(puzzle.board, roll);
    known.lower_bound = known.plan ? static_cast<int>(known.plan->size()) : roll.swaps + 1;
    if (known.plan) return known;
  }
  return RaiseDeadline(script, known, budget, [](DeadlineBeam& beam, int failures) {
    return beam.TryGreedily(1 + failures / 3);
  });
}

// Tries the beam on each deadline shorter than `known.plan`, down to `known.lower_bound`. The
// longest come first, so there is a good plan whenever the budget ends. If there is no plan to
// shorten, it raises the deadline until it has one.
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

// Moves one turn's swaps from `plan` to `played`. Another colour may chance to win on the way.
void PlayTurn(Match& match, Plan& plan, Plan& played) {
  const size_t turn = match.turn();
  auto swap = plan.begin();
  for (; swap != plan.end() && match.turn() == turn && !match.won(); ++swap) {
    match.Play(*swap).IgnoreError();  // Every answer is verified before it is given out.
    played.push_back(*swap);
  }
  plan.erase(plan.begin(), match.won() ? plan.end() : swap);
}

// The turns in view, then a guess: the rolls seen so far come round again, with no opponent.
// Rolls of every kind follow, in case those could never win.
std::vector<Turn> Forecast(const Puzzle& puzzle, size_t turn, size_t horizon) {
  constexpr size_t kGuessedTurns = 100;
  const std::span seen = std::span(puzzle.turns).first(turn + horizon);
  std::vector<Turn> turns(seen.begin() + static_cast<ptrdiff_t>(turn), seen.end());
  for (size_t guess = 0; guess < kGuessedTurns; ++guess) {
    turns.push_back({seen[guess % seen.size()].roll, {}});
  }
  turns.resize(turns.size() + kGuessedTurns, {{kMaxSwapsInTurn, Step::kEither}, {}});
  return turns;
}

// Follows the plan up to the first turn that can win, and wins there.
Plan TakeFirstChance(const Puzzle& puzzle, Plan plan) {
  Match match(puzzle);
  Plan played;
  while (!plan.empty()) {
    if (auto win = WinInTurn(match.board(), puzzle.turns[match.turn()].roll))
      plan = *std::move(win);
    PlayTurn(match, plan, played);
  }
  return played;
}

// Gives the plan its last touch, and reports it.
Outcome PlayOut(const Puzzle& puzzle, Outcome outcome, search::Budget& budget) {
  budget.ReportLowerBound(outcome.lower_bound);
  if (!outcome.plan) return outcome;
  outcome.plan = TakeFirstChance(puzzle, *std::move(outcome.plan));
  budget.ReportAnswer(static_cast<int>(outcome.plan->size()));
  return outcome;
}

Outcome PlayShortSighted(const Puzzle& puzzle, const PlayerOptions& options,
                         search::Budget& budget) {
  // Each turn may take this part of what is left, so the later turns always get some.
  constexpr double kShareOfTurn = 0.25;
  Match match(puzzle);
  Plan played;
  while (!match.won() && match.turn() < puzzle.turns.size()) {
    const size_t in_view = std::min<size_t>(options.horizon, puzzle.turns.size() - match.turn());
    const Puzzle forecast{match.board(), Forecast(puzzle, match.turn(), in_view)};
    const Script script(forecast);
    Outcome ahead = PlanGreedily(script, budget);
    search::Budget turn = budget.Stage(kShareOfTurn);
    if (ahead.plan) ahead = PlanByBeam(script, ahead, options.beam, turn);
    if (!ahead.plan) break;
    PlayTurn(match, *ahead.plan, played);
  }
  if (!match.won()) return {};
  return {.plan = std::move(played)};
}

}  // namespace

Outcome PlayGreedily(const Script& script, search::Budget& budget) {
  return PlayOut(script.puzzle(), PlanGreedily(script, budget), budget);
}

Outcome PlayByBeam(const Script& script, std::optional<Plan> start, const PlayerOptions& options,
                   search::Budget& budget) {
  const Puzzle& puzzle = script.puzzle();
  if (options.horizon < std::ssize(puzzle.turns)) return PlayShortSighted(puzzle, options, budget);
  Outcome outcome = PlayGreedily(script, budget);
  outcome.Offer(std::move(start));
  if (outcome.settled()) return outcome;
  outcome = PlayOut(puzzle, PlanByBeam(script, std::move(outcome), options.beam, budget), budget);
  if (!outcome.plan || outcome.settled()) return outcome;

  Match match(puzzle);
  Plan& played = *outcome.plan;
  Plan ahead = std::exchange(played, {});
  while (true) {
    budget.ReportAnswer(static_cast<int>(played.size() + ahead.size()));
    PlayTurn(match, ahead, played);
    if (ahead.empty()) return PlayOut(puzzle, std::move(outcome), budget);
    // The rest is a game of its own, of no more turns than the plan has swaps.
    const std::span turns = std::span(puzzle.turns).subspan(match.turn());
    const Puzzle rest{
        match.board(),
        {turns.begin(), turns.begin() + std::min(std::ssize(turns), std::ssize(ahead))}};
    const Outcome known{ahead, outcome.lower_bound - static_cast<int>(played.size())};
    ahead = PlanByBeam(Script(rest), known, options.beam, budget).plan.value_or(ahead);
  }
}

}  // namespace shunt::straightline
