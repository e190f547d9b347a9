// The one rule by which runs are scored, for scoreboards and for the tuner alike.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "io/stored/run.h"

namespace shunt::lab {

// What makes one run better than another.
enum class Criterion : uint8_t { kValue, kTime, kWork };

// Scores a run against all that have been added, which must be on the same case.
class CaseScale {
 public:
  explicit CaseScale(io::Objective objective = {}, Criterion criterion = Criterion::kValue);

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
  // There must be a run.
  [[nodiscard]] double MeanScoreOf(std::span<const io::Measurement* const> runs) const;

 private:
  [[nodiscard]] double FigureOf(const io::Measurement& run) const;
  [[nodiscard]] ptrdiff_t CountBetter(double figure) const;

  io::Objective objective_;
  Criterion criterion_;
  int entries_ = 0;              // The figures and the failures.
  std::vector<double> figures_;  // The best comes first.
};

}  // namespace shunt::lab
