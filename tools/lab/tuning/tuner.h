// Tuning by racing (Birattari and others, 2002), in three steps:
//   Search  In each round the survivors and a few newcomers from proposer.h run on the next cases.
//           One that a paired test finds worse than another is dropped. A grid is a single round.
//   Final   The best few and the defaults are brought onto the same cases.
//   Check   The winner meets the defaults on the unseen cases. If it loses, they are the best.
//
// Invariant: every third case is unseen, and nothing before the check reads a run on one. So the
// check's interval is not flattered by the choice of the winner.

#pragma once

#include <span>

#include "absl/status/status.h"
#include "tools/lab/planning/plan.h"
#include "tools/lab/running/runner.h"
#include "tools/lab/tuning/space.h"

namespace shunt::lab {

struct SweepDesign {
  Space space;
  SweepOptions options;  // These have a method and a budget.
  bool has_baseline = false;
  bool starts_from_baseline = false;  // Whether the baseline is one of the settings.
  std::optional<int> baseline;        // Its number in the results, if it is a solver of its own.
};

// Plans a sweep: its space, its budget, and what its winner is checked against. The plan's first
// solver is the sweep's defaults. Fills in the design, but for its `baseline`.
absl::StatusOr<Plan> PlanSweep(const Facts& facts, const SweepOptions& options,
                               SweepDesign& design);

// There must be at least two cases. The findings are of the runs so far, even if the status says
// that the sweep stopped short.
absl::Status Tune(Runner& runner, std::span<const int> cases, const SweepDesign& design,
                  Findings& findings);

}  // namespace shunt::lab
