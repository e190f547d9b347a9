// Searches a space on two thirds of the cases, and checks the winner on the other third.

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "tools/lab/experiment.h"
#include "tools/lab/scoreboard.h"
#include "tools/lab/space.h"

namespace shunt::lab {

enum class Method : uint8_t { kGrid, kRandom, kGuided };

struct SweepOptions {
  Method method = Method::kGuided;
  // The budget, with the final check. Only a grid may have neither.
  std::optional<int> runs;
  std::optional<double> seconds;  // The runs' own times, added up.
  int batch = 4;                  // New configurations in each early round.
};

struct Findings {
  std::string best;  // Empty if nothing was run.
  std::string defaults;
  Selection search;  // The most promising first.
  Selection check;
  std::optional<Duel>
      against_defaults;  // None if the check was not finished, or they are the same.
  int runs = 0;
  absl::Status stopped;  // As Experiment::Ensure gives it.
};

// There must be at least two cases.
absl::StatusOr<Findings> Tune(Experiment& experiment, const Space& space,
                              const SweepOptions& options);

}  // namespace shunt::lab
