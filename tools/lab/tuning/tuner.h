// Tuning by racing (Birattari and others, 2002), in three steps:
//   Search  In each round the survivors and a few newcomers from proposer.h run on the next cases.
//           One that a paired test finds worse than a rival is dropped. A grid is a single round.
//   Final   The best few and the defaults are brought onto the same cases.
//   Check   The winner meets the defaults on the unseen cases. If it loses, they are the best.
//
// Invariant: every third case is unseen, and nothing before the check reads a run on one. So the
// check's interval is not flattered by the choice of the winner.

#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "tools/lab/results/case_scale.h"
#include "tools/lab/running/runner.h"
#include "tools/lab/tuning/space.h"

namespace shunt::lab {

enum class Method : uint8_t { kGrid, kRandom, kGuided };

inline constexpr std::array kMethodNames = {"grid", "random", "guided"};

struct SweepOptions {
  // By default a grid if every parameter has a list and there is no budget, and otherwise guided.
  std::optional<Method> method;
  std::optional<Goal> goal;
  // The budget, with the final check.
  std::optional<int> runs;
  std::optional<double> seconds;  // The runs' own times, added up.
  int batch = 4;                  // New settings in each early round.
};

// Fills in the method and the budget, and refuses a grid that is too large for that.
absl::Status Complete(SweepOptions& options, const Space& space, int repeats);

// What the winner is checked against.
struct Rival {
  std::optional<int> solver;  // Otherwise the space's defaults.
  bool is_baseline = false;
  bool is_start = false;  // Whether this is the setting that the space starts from.
};

struct Tuned {
  Findings findings;
  absl::Status stopped;  // As Runner::Ensure gives it.
};

// There must be at least two cases.
absl::StatusOr<Tuned> Tune(Runner& runner, std::span<const int> cases, const Space& space,
                           const Rival& rival, const SweepOptions& options);

}  // namespace shunt::lab
