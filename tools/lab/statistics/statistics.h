// Means, quantiles and confidence intervals.

#pragma once

#include <optional>
#include <span>
#include <vector>

namespace shunt::lab {

// Both are 0 for no values.
double Mean(std::span<const double> values);
// Interpolated, as R and NumPy do by default.
double Quantile(std::vector<double> values, double fraction);

// The half-width of Student's interval, in standard errors. `risk` is always the chance that an
// interval misses the truth.
double StudentFactor(int degrees_of_freedom, double risk);

// The highest rate of failures that so many cases with no failure leave open.
double HighestUnseenRate(int cases, double risk);

// What paired differences say of their mean.
struct Interval {
  int count = 0;
  double mean = 0;
  std::optional<double> half_width;  // None if the pairs are too few, or all alike.
  int sign = 0;                      // 1 or -1 if the mean is clearly above or below zero.
  bool too_few = true;               // So few could not show a difference, whatever they were.
};

// Student's interval, which takes the differences to be normal.
Interval StudentInterval(std::span<const double> differences, double risk);

// The same, but it leaves zero out only if a permutation test agrees. That test holds for any two
// solvers that are alike, however few and coarse their values are.
Interval PairedInterval(std::span<const double> differences, double risk);

// The risk is that of ever missing the mean, however often one looks as the pairs come in: the
// confidence sequence of a mixture of t-tests (Lai, 1976).
Interval SequentialInterval(std::span<const double> differences, double risk);

}  // namespace shunt::lab
