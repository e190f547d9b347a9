#pragma once

#include <optional>
#include <span>
#include <vector>

namespace shunt::lab {

// Both are 0 for no values.
double Mean(std::span<const double> values);
// Interpolated, as R and NumPy do by default.
double Quantile(std::vector<double> values, double fraction);

// Student's interval for the mean of paired differences.
struct Interval {
  int count = 0;
  double mean = 0;
  std::optional<double> half_width;  // None if the pairs are too few to give one.
  // 1 or -1 if the mean is clearly above or below zero, otherwise 0.
  int sign = 0;
};

// `risk` is the chance that the interval misses the true mean.
Interval PairedInterval(std::span<const double> differences, double risk);

// The same, but the risk is that of ever missing it, however often one looks as the pairs come in:
// the confidence sequence of a mixture of t-tests (Lai, 1976).
Interval SequentialInterval(std::span<const double> differences, double risk);

}  // namespace shunt::lab
