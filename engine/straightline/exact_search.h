#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/search/budget.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

struct ExactOptions {
  int64_t quick_positions = 4000;  // See SearchQuickly.
  double patience = 0.25;          // See BackwardState::Rules.
  bool skip_reorderings = true;
  int tries = 12;  // See SearchGoalByGoal, which 0 leaves out.
  size_t table_bytes = size_t{4} << 20;
  int threads = 1;
};

// Raises `known.lower_bound` by IDA* until it meets the shortest win, which is `known.plan` if
// there is none shorter, or until the budget runs out.
Outcome SearchExactly(const Puzzle& puzzle, Outcome known, const ExactOptions& options,
                      search::Budget& budget);

}  // namespace shunt::straightline
