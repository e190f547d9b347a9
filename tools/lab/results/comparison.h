// Compares two solvers on the cases that they share, and finds the best of several by that alone.

#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "tools/lab/results/case_scale.h"
#include "tools/lab/results/results.h"
#include "tools/lab/statistics/statistics.h"

namespace shunt::lab {

// The chance that a verdict is wrong by luck.
inline constexpr double kRisk = 0.05;

// One solver against another, on the cases that both have run. The case is the unit, so repeats
// make each difference surer, but do not count as more of them.
struct Comparison {
  // `scale_of` gives the scale of a case on which both have the given runs.
  static Comparison Of(
      const Results& results, const Selection& selection, int solver, int other, double risk,
      absl::FunctionRef<const CaseScale&(int puzzle, const Results::Runs&, const Results::Runs&)>
          scale_of);

  // Whether it is clearly better (1) or worse (-1): by values or, if those are all equal, by time.
  [[nodiscard]] int Sign() const;
  [[nodiscard]] std::string Verdict(const io::Objective& objective = {}) const;
  // Its score less the other's. There is no such figure if they share no case.
  [[nodiscard]] std::optional<double> difference() const {
    return score.count > 0 ? std::optional(score.mean) : std::nullopt;
  }

  // Each interval is for its own figure less the other's.
  Interval score;
  Interval log_time;
  bool same_values = true;
};

// Here a pair is scored against nothing but each other. So how two solvers stand is the same
// whichever others there are, and whatever cases those have run.
class HeadToHead {
 public:
  HeadToHead(const Results& results, Selection selection)
      : results_(results), selection_(std::move(selection)) {}

  [[nodiscard]] Comparison Compare(int solver, int other, double risk = kRisk) const;
  // Returns one that has succeeded somewhere, and that none of the others clearly beats. There may
  // be none, if each pair shares other cases. The earlier of two equals is chosen.
  [[nodiscard]] std::optional<int> BestOf(std::span<const int> solvers) const;

 private:
  struct Evidence {
    int cases = 0;
    bool has_succeeded = false;
  };

  [[nodiscard]] Evidence EvidenceOf(int solver) const;
  [[nodiscard]] const Comparison& Remembered(int solver, int other) const;
  [[nodiscard]] bool Overtakes(int challenger, int leader) const;

  const Results& results_;
  Selection selection_;
  mutable std::map<int, Evidence> evidence_;
  mutable std::map<std::pair<int, int>, Comparison> comparisons_;
};

}  // namespace shunt::lab
