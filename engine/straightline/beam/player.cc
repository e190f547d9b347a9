#include "engine/straightline/beam/player.h"

#include <algorithm>
#include <span>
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
  for (; !known.unsolvable && deadline <= script.slots() && !budget.Exhausted();
       deadline += 1 + failures / 3) {
    DeadlineBeam beam(script, deadline, budget);
    known.plan = attempt(beam, failures);
    if (known.plan) break;
    if (!beam.refuted()) {
      ++failures;
    } else if (deadline == known.lower_bound) {
      ++known.lower_bound;
    }
  }
  if (deadline > script.slots() && !script.is_whole())
    known.obstacle = "no win of 1000 moves or fewer was found, and the searches look no further";
  return script.Concluding(std::move(known));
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
  // The shortest deadline that is not refuted, from the one being tried upwards.
  int open = script.LastDeadlineToBeat(known) + 1;
  for (int deadline = open - 1; deadline >= std::max(known.lower_bound, 1); --deadline) {
    if (budget.Exhausted()) return known;
    DeadlineBeam beam(script, deadline, budget);
    if (std::optional<Plan> plan = beam.TryBeam(options, workers)) {
      deadline = static_cast<int>(plan->size());
      known.plan = std::move(plan);
    }
    if (!beam.refuted()) open = deadline;
  }
  known.lower_bound = std::max(known.lower_bound, open);
  return known;
}

// Moves one turn's swaps from `ahead` to `played`. Another colour may chance to win on the way.
void PlayTurn(Match& match, std::span<const Swap>& ahead, Plan& played) {
  const size_t turn = match.turn();
  for (; !ahead.empty() && match.turn() == turn;
       ahead = ahead.subspan(match.won() ? ahead.size() : 1)) {
    match.Play(ahead.front()).IgnoreError();  // Every answer is verified before it is given out.
    played.push_back(ahead.front());
  }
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

// Follows the plan up to the first turn that can win, and wins there. This is not charged to the
// budget, so it looks no further than a search does.
Plan TakeFirstChance(const Puzzle& puzzle, Plan plan) {
  Match match(puzzle);
  Plan played;
  std::span<const Swap> ahead = plan;
  while (!ahead.empty() && played.size() < kMaxDeadline) {
    if (auto win = WinInTurn(match.board(), puzzle.turns[match.turn()].roll))
      ahead = plan = *std::move(win);
    PlayTurn(match, ahead, played);
  }
  played.insert(played.end(), ahead.begin(), ahead.end());
  return played;
}

// Gives the plan its last touch, and reports it.
Outcome PlayOut(const Puzzle& puzzle, Outcome outcome, search::Budget& budget) {
  budget.ReportBound(outcome.lower_bound);
  if (!outcome.plan) return outcome;
  outcome.plan = TakeFirstChance(puzzle, *std::move(outcome.plan));
  budget.ReportValue(static_cast<double>(outcome.plan->size()));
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
    std::span<const Swap> swaps = *ahead.plan;
    PlayTurn(match, swaps, played);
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
  Plan plan = std::exchange(played, {});
  std::span<const Swap> ahead = plan;
  while (!budget.Exhausted()) {
    budget.ReportValue(static_cast<double>(played.size() + ahead.size()));
    PlayTurn(match, ahead, played);
    if (ahead.empty()) break;
    // The rest is a game of its own, of no more turns than a search could use.
    const std::span turns = std::span(puzzle.turns).subspan(match.turn());
    const std::span used =
        turns.first(std::min({turns.size(), ahead.size(), size_t{kMaxDeadline}}));
    const Puzzle rest{match.board(), {used.begin(), used.end()}};
    Outcome known{Plan(ahead.begin(), ahead.end()),
                  outcome.lower_bound - static_cast<int>(played.size())};
    ahead = plan =
        PlanByBeam(Script(rest), std::move(known), options.beam, budget).plan.value_or(Plan());
  }
  played.insert(played.end(), ahead.begin(), ahead.end());
  return PlayOut(puzzle, std::move(outcome), budget);
}

}  // namespace shunt::straightline
