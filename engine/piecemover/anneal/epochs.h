// Anneals one solution on its true move count, in short epochs, each at
// one temperature of the schedule.
//
// With several threads, each epoch cuts the board into strips at new places. Each thread changes
// one strip of its own copy, and the strips are put together again. No step across a cut is
// changed, and no colour's connection through a cut is relied on or disturbed. Strips hardly ever
// deadlock each other.

#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/piecemover/anneal/ruin_and_recreate.h"
#include "engine/search/anneal.h"
#include "engine/search/budget.h"
#include "engine/search/workers.h"

namespace shunt::piecemover {

struct AnnealTuning {
  search::AnnealOptions schedule;  // In moves.
  double deadlock_share;           // The part of it in which deadlocks are ignored.
  RuinTuning ruin;
  RecreateTuning recreate;
  bool keeps_layout = false;  // As a part of a longer plan must.
  int enough = 0;             // A cost that ends the annealing.
};

// The budget in seconds of one thread. A work limit is converted at a fixed rate, so that it
// repeats.
double SecondsOf(const search::Budget& budget);

// All of the time and a share of the work for each. They are made before any is spent, so that it
// does not matter which thread runs first.
std::vector<std::unique_ptr<search::Budget>> SplitAmong(int threads, search::Budget& budget);

// Uses a thread of `workers` for each context. It leaves the best solution that it has seen free of
// deadlocks at the end of an epoch.
void AnnealInEpochs(Solution& solution, const AnnealTuning& tuning,
                    std::span<ThreadContext> contexts, search::Workers& workers,
                    search::Budget& budget);

}  // namespace shunt::piecemover
