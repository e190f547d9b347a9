// Runs a strategy, and checks its answer before anyone sees it.

#pragma once

#include <chrono>
#include <string>

#include "absl/strings/str_cat.h"
#include "engine/search/budget.h"
#include "tools/games/game.h"

namespace shunt::games {

inline double SecondsSince(search::Clock::time_point start) {
  return std::chrono::duration<double>(search::Clock::now() - start).count();
}

// Implements Case::Solve for every game. `write` replays a plan on the game's verifier, and returns
// its text or what is wrong with it.
template <typename Strategy>
Solution SolveAndCheck(const auto& puzzle, const auto& known, const strategies::Spec& spec,
                       const strategies::Resources& resources, search::Clock::time_point opened,
                       auto write) {
  const search::Clock::time_point start = search::Clock::now();
  auto outcome =
      static_cast<const Strategy*>(spec.strategy)->solve(puzzle, known, spec.settings, resources);
  outcome.Offer(known.plan);
  Solution solution{.lower_bound = outcome.lower_bound,
                    .search_seconds = SecondsSince(start),
                    .work = resources.budget.work()};
  if (outcome.plan && (outcome.unsolvable || outcome.lower_bound > std::ssize(*outcome.plan))) {
    solution.lower_bound = 0;
    solution.message = absl::StrCat("an answer of ", outcome.plan->size(), " moves refutes what ",
                                    spec.ToString(), " claims to prove, which is a bug in shunt");
  } else if (outcome.unsolvable) {
    solution.status = Status::kUnsolvable;
    solution.message = "it is proved that there is no answer";
  } else if (!outcome.plan) {
    solution.status = Status::kNotFound;
    solution.message =
        outcome.obstacle ? outcome.obstacle : "no answer was found within the limits";
  } else if (absl::StatusOr<std::string> answer = write(*outcome.plan); answer.ok()) {
    solution.status = outcome.settled() ? Status::kOptimal : Status::kFeasible;
    solution.moves = static_cast<int>(outcome.plan->size());
    solution.answer = *std::move(answer);
  } else {
    solution.message = absl::StrCat("the verifier rejects the answer of ", spec.ToString(),
                                    ", which is a bug in shunt: ", answer.status().message());
  }
  solution.seconds = SecondsSince(opened);
  return solution;
}

}  // namespace shunt::games
