// Compares two solvers on the cases that they share, and finds the best of several by that alone.

#pragma once

#include <optional>
#include <span>
#include <string>

#include "tools/lab/results/case_scale.h"

namespace shunt::lab {

// The chance that a verdict is wrong by luck.
inline constexpr double kRisk = 0.05;

// One solver against another, on the cases that both have run. The case is the unit, so repeats
// make each difference surer, but do not count as more of them.
struct Comparison {
  // `scales` are by the case's number. Without them, the pair is scored against nothing but each
  // other, so how two solvers stand is the same whichever others there are.
  static Comparison Of(const Results& results, const Selection& selection, int solver, int other,
                       double risk = kRisk, std::span<const CaseScale> scales = {});

  // Whether the solver is clearly better (1) or worse (-1) by the measure.
  [[nodiscard]] int SignByMeasure() const;
  // Gives the same, but lets the time decide if all the values are equal.
  [[nodiscard]] int Sign() const;
  // It is above 0 if the solver is ahead, however slightly.
  [[nodiscard]] double Lead() const {
    return failures_first && success.mean != 0 ? success.mean : merit.mean;
  }
  [[nodiscard]] std::string Verdict() const;

  // Each interval is for the solver's figure less the other's, as in Performance.
  Interval merit;
  Interval success;
  Interval success_merit;
  Interval log_time;
  int cases = 0;
  int losses = 0;  // The cases on which it did worse.
  bool same_values = true;
  bool always_failed = true;
  bool failures_first = false;
  bool counts_moves = false;
};

// Returns a solver that has succeeded somewhere, and that none of the others clearly beats when
// each pair is scored alone. There may be none, if each pair shares other cases. The earlier of two
// equals is chosen.
std::optional<int> BestOf(const Results& results, const Selection& selection,
                          std::span<const int> solvers);
// All of the folder's cases decide which version is the best, so that every command names the same.
inline std::optional<int> BestVersionOf(const Results& results, std::span<const int> versions) {
  return BestOf(results, {.cases = results.CurrentCases()}, versions);
}

}  // namespace shunt::lab
