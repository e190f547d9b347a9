// Shares the time among the starts in starts.h.
//
// Each start that keeps the groups where they stand gets its share, if it suits the board. Then
// the first fresh start that suits it, and succeeds, gets all the rest. If there is a plan by then,
// the fresh start must first come close to it in a short trial, or else that plan is annealed.

#pragma once

#include <bitset>
#include <cstdint>

#include "engine/piecemover/anneal/race.h"
#include "engine/piecemover/portfolio/starts.h"
#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"

namespace shunt::piecemover {

struct PortfolioOptions {
  Tuning tuning;
  Tuning fishbone_tuning;
  std::bitset<kStarts.size()> switched_off;
  bool is_given = false;  // Whether the known plan is the user's. If not it is only a last resort.
  int threads = 1;
  uint64_t seed = 1;
};

// Improves on `known` until it meets its bound or the budget, which must have a limit, ends.
Outcome AnnealFromBestStart(const Board& board, Outcome known, const PortfolioOptions& options,
                            search::Budget& budget);

}  // namespace shunt::piecemover
