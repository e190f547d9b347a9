// Means, quantiles and confidence intervals, and how people read them.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace shunt::lab {

// The mean and the quantile of no values are 0.
double Mean(std::span<const double> values);
// Interpolated, as R and NumPy do by default.
double Quantile(std::vector<double> values, double fraction);

// A mean that is added up as the values come.
struct Average {
  void Add(double value, double weight = 1) {
    sum += weight * value;
    count += weight;
  }
  [[nodiscard]] double mean() const { return count > 0 ? sum / count : 0; }
  [[nodiscard]] std::optional<double> MeanIfAny() const {
    return count > 0 ? std::optional(mean()) : std::nullopt;
  }

  double sum = 0;
  double count = 0;
};

// The half-width of Student's interval, in standard errors. `risk` is always the chance that an
// interval misses the truth.
double StudentFactor(int degrees_of_freedom, double risk);

// The highest rate of failures that so many cases with no failure leave open.
double HighestUnseenRate(int cases, double risk);

// What paired differences say of their mean.
struct Interval {
  // `side` is -1 for the low end, and 1 for the high end.
  [[nodiscard]] std::optional<double> End(int side) const;

  int count = 0;
  double mean = 0;
  std::optional<double> half_width;  // None if the pairs are too few, or all alike.
  int sign = 0;                      // 1 or -1 if the mean is clearly above or below zero.
  bool too_few = true;               // So few could not show a difference, whatever they were.
  bool of_scores = false;            // A difference of scores lies between -1 and 1.
};

// Student's interval, which takes the differences to be normal.
Interval StudentInterval(std::span<const double> differences, double risk);

// Gives Student's interval too, but leaves zero out only if a permutation test agrees. That test
// holds for any two solvers that are alike, however few and coarse their values are.
Interval PairedInterval(std::span<const double> differences, double risk);

// The risk is that of ever missing the mean, however often one looks as the pairs come in: the
// confidence sequence of a mixture of t-tests (Lai, 1976).
Interval SequentialInterval(std::span<const double> differences, double risk);

// Enough decimals to show two digits of a difference of this size, and at least `least`.
int DecimalsFor(double difference, int least = 4);
// Enough to tell the ends of an interval of scores apart.
int DecimalsFor(const Interval& interval);

// The text is empty if the interval has no width.
std::string FormatInterval(const Interval& interval);
// A whole number keeps all its digits.
std::string FormatValue(double value);
// Returns a text such as "35 us" or "2.5 min".
std::string FormatSeconds(double seconds);

}  // namespace shunt::lab
