#pragma once

#include <cstddef>

#include "engine/search/budget.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

struct ExactOptions {
  double patience = 1;  // See BackwardState::Rules.
  bool skip_reorderings = true;
  size_t table_bytes = size_t{4} << 20;
  int threads = 1;
};

// Raises `known.lower_bound` by IDA* until it meets the shortest win, which is `known.plan` if
// there is none shorter, or until the budget runs out.
Outcome SearchExactly(const Puzzle& puzzle, Outcome known, const ExactOptions& options,
                      search::Budget& budget);

}  // namespace shunt::straightline
