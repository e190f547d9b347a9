// Takes each result of a sweep as the sum of a part due to its case, and a part due to each
// parameter's level, and fits those parts by least squares.

#pragma once

#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"

namespace shunt::lab {

struct Design {
  static constexpr int kInactive = -1;  // The level of a parameter whose condition is false.
  struct Run {
    size_t setting;
    int puzzle;
    double result;
  };

  // The parameter's level in the first setting that has one.
  [[nodiscard]] int ReferenceOf(size_t parameter) const;

  std::vector<size_t> level_counts;        // By parameter, and then the number of cases.
  std::vector<std::vector<int>> settings;  // Their levels, the best setting first.
  std::vector<Run> runs;
};

class AdditiveModel {
 public:
  AdditiveModel(const Design& design, absl::FunctionRef<bool(size_t setting)> is_used);

  // Gives for each level its results less the reference level's, on each case that both have run,
  // with the other parameters' parts taken out.
  [[nodiscard]] std::vector<std::vector<double>> Differences(size_t parameter) const;
  // The mean effect of each pair of levels that was tried.
  [[nodiscard]] std::vector<std::vector<std::optional<double>>> PairDifferences(
      size_t first, size_t second) const;
  // Gives the part that is due to each of the parameter's levels.
  [[nodiscard]] const std::vector<double>& PartsOf(size_t parameter) const {
    return parts_[parameter];
  }

 private:
  // The case is the last factor.
  [[nodiscard]] int LevelOf(const Design::Run& run, size_t factor) const;
  // Returns the most that a part moved.
  double Refit(size_t factor);

  const Design& design_;
  std::vector<Design::Run> residuals_;      // Each result less all of its parts.
  std::vector<std::vector<double>> parts_;  // By factor and level.
};

}  // namespace shunt::lab
