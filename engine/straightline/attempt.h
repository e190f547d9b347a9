#pragma once

#include <cstdint>
#include <optional>

#include "engine/search/budget.h"
#include "engine/straightline/exact_search.h"
#include "engine/straightline/idle_board.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

// The exact search of one goal at one deadline.
struct Attempt {
  struct Result {
    std::optional<Plan> plan;
    bool refuted = false;
  };

  const Puzzle& puzzle;
  Goal goal;
  int deadline;
  int number = 0;  // Each tries the swaps in another order.

  // Several times the work of going straight to a win, and more for each later attempt.
  [[nodiscard]] int64_t Quota() const;

  Result Run(const ExactOptions& options, search::Budget& budget) const;
};

// Looks for a win between `known.lower_bound` and `known.plan`, by attempts on the likeliest goals
// of a few deadlines. On the longest games this comes far nearer to the optimum than the beam does.
Outcome ShortenByAttempts(const Puzzle& puzzle, Outcome known, search::Budget& budget);

}  // namespace shunt::straightline
