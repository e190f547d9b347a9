// Tuning by racing (Birattari and others, 2002), in three steps:
//   Search  In each round the survivors and a few newcomers from proposer.h run on the next cases.
//           One that a paired test finds worse than a rival is dropped. A grid is a single round.
//   Final   The best few and the defaults are brought onto the same cases.
//   Check   The winner meets the defaults on the unseen cases.
//
// Invariant: every third case is unseen, and nothing before the check reads a run on one. So the
// check's interval is not flattered by the choice of the winner.

#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "tools/lab/results/findings.h"
#include "tools/lab/running/experiment.h"
#include "tools/lab/tuning/space.h"

namespace shunt::lab {

enum class Method : uint8_t { kGrid, kRandom, kGuided };

struct SweepOptions {
  Method method = Method::kGuided;
  // The budget, with the final check. Only a grid may have neither.
  std::optional<int> runs;
  std::optional<double> seconds;    // The runs' own times, added up.
  int batch = 4;                    // New configurations in each early round.
  std::optional<Entrant> baseline;  // It takes the defaults' place in the check.
};

struct Tuned {
  Findings findings;
  absl::Status stopped;  // As Experiment::Ensure gives it.
};

// There must be at least two cases.
absl::StatusOr<Tuned> Tune(Experiment& experiment, const Space& space, const SweepOptions& options);

}  // namespace shunt::lab
