// The one rule by which runs are scored, for scoreboards and for the tuner alike.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "io/stored/run_folder.h"

namespace shunt::lab {

enum class Goal : uint8_t { kValue, kTime, kWork };

// Scores a run against all that have been added, which must be on the same case.
class CaseScale {
 public:
  explicit CaseScale(io::Objective objective = {}, Goal goal = Goal::kValue);

  void Add(const io::Measurement& run);
  // A best-known value counts only if it beats every run.
  void AddRecord(double value);

  [[nodiscard]] std::optional<double> best() const;
  [[nodiscard]] bool varies() const {
    return !figures_.empty() && figures_.front() != figures_.back();
  }
  // 1 for the best, 0 for a failure, and otherwise the ratio of its figure and the best. Where
  // figures of 0 or less make ratios meaningless, it is the share of the runs that are no better.
  [[nodiscard]] double ScoreOf(const io::Measurement& run) const;

 private:
  [[nodiscard]] double FigureOf(const io::Measurement& run) const;
  [[nodiscard]] ptrdiff_t CountBetter(double figure) const;

  io::Objective objective_;
  Goal goal_;
  std::vector<double> figures_;  // Best first.
  int entries_ = 0;              // Those, and the failures.
};

}  // namespace shunt::lab
