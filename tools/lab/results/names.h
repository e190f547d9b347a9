// What solvers are called. Every label that is printed can be typed again.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/results/results.h"

namespace shunt::lab {

// Each solver's name or spec, and whatever sets it apart from the others of that name, as in
// `mine@3` or `beam [seed 2]`. Unless `always_numbered`, the newest version has its number only
// beside another.
std::vector<std::string> LabelsOf(const Results& results, std::span<const int> solvers,
                                  bool always_numbered = false);

absl::Status OtherJudgeError(const std::string& label);

// Whether the text is the name of a solver that has runs, or a label with more than its spec.
bool NamesStoredSolver(const Results& results, const std::string& text);

// Finds by name, spec or label, with @N, @previous or @best for a version other than the newest.
// The error lists the solvers that there are.
absl::StatusOr<int> FindSolver(const Results& results, const std::string& text,
                               std::span<const int> among);

}  // namespace shunt::lab
