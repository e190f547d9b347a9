// The one rule by which runs are measured, for scoreboards, verdicts and the tuner alike.

#pragma once

#include <optional>
#include <vector>

#include "tools/lab/results/results.h"
#include "tools/lab/statistics/statistics.h"

namespace shunt::lab {

// How a solver did on one case. Each figure is over its repeats, and higher is better.
//
// A run's *merit* is what the measure adds up: its score, its value or its seconds, with the sign
// turned if less is better.
struct Performance {
  Average score;
  Average merit;  // It leaves out a failure that no figure can stand for.
  Average success;
  // These two leave out the failed runs.
  Average success_score;
  Average success_merit;
};

// A failure adds 0 to a total only if no value is worse than that. Otherwise no figure can stand
// for it, and fewer failures come first.
bool FailuresComeFirst(const Results& results);

// Returns the words that follow a difference of merits.
inline const char* UnitOfMerit(io::Measure measure) {
  return std::array{"", " in value per case", " in seconds per case"}[static_cast<size_t>(measure)];
}

// Measures a run against all that have been added, which must be on the same case.
class CaseScale {
 public:
  explicit CaseScale(io::Objective objective = {}, io::Measure measure = io::Measure::kValue);
  explicit CaseScale(const Results& results) : CaseScale(results.objective(), results.measure()) {
    failures_first_ = FailuresComeFirst(results);
  }

  void Add(const io::Measurement& run);
  // A best-known value counts only if it beats every run.
  void AddRecord(double value);

  [[nodiscard]] std::optional<double> best() const;
  [[nodiscard]] bool varies() const {
    return !figures_.empty() && CountBetter(figures_.back()) > 0;
  }
  // Returns its value, seconds or work, unless it failed. Figures that differ only by rounding come
  // out the same.
  [[nodiscard]] std::optional<double> FigureOf(const io::Measurement& run) const;
  // 1 for the best, 0 for a failure, and otherwise the ratio of its figure and the best. Where
  // figures of 0 or less make ratios meaningless, it is the share of the runs that are no better.
  [[nodiscard]] double ScoreOf(const io::Measurement& run) const;
  [[nodiscard]] Performance PerformanceOf(const Results::Runs& runs, double time_limit) const;

 private:
  [[nodiscard]] double ExactFigureOf(const io::Measurement& run) const;
  [[nodiscard]] ptrdiff_t CountBetter(double figure) const;

  io::Objective objective_;
  io::Measure measure_;
  bool failures_first_ = false;
  int entries_ = 0;              // The figures and the failures.
  std::vector<double> figures_;  // The best comes first.
};

}  // namespace shunt::lab
