#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/results/levels.h"
#include "tools/lab/results/results.h"

namespace shunt::lab {

// What a sweep came to.
struct Findings {
  std::string method;
  std::string best;      // Empty if no run succeeded.
  std::string defaults;  // Or the baseline, in their place.
  bool has_baseline = false;
  Selection search;  // The most promising first.
  Selection check;   // The winner and the defaults on unseen cases. Empty if they are the same.
  int runs = 0;
  bool finished = false;
  std::vector<Sweeping> swept;
};

// A run folder remembers how its last experiment was judged, so that `report` says what that said.
absl::Status SaveConclusion(const std::string& folder, const Results& results,
                            const Selection& selection, const Findings* sweep);

// Gives `all`, the folder's runs, that experiment's baseline and kind of interval. If it was a
// sweep, spells its solvers as that did, and returns its findings.
absl::StatusOr<std::optional<Findings>> LoadConclusion(const std::string& folder, Results& results,
                                                       Selection& all);

}  // namespace shunt::lab
