#include "tools/lab/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "boost/math/distributions/students_t.hpp"

namespace shunt::lab {

double Mean(std::span<const double> values) {
  return values.empty() ? 0
                        : std::accumulate(values.begin(), values.end(), 0.0) /
                              static_cast<double>(values.size());
}

double Quantile(std::vector<double> values, double fraction) {
  if (values.empty()) return 0;
  const double rank = fraction * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<ptrdiff_t>(rank);
  std::ranges::nth_element(values, below);
  if (below + 1 == values.end()) return *below;
  return std::lerp(*below, *std::min_element(below + 1, values.end()), rank - std::floor(rank));
}

Interval PairedInterval(std::span<const double> differences, double risk) {
  Interval interval{static_cast<int>(differences.size()), Mean(differences)};
  if (interval.count < 2) return interval;
  double squares = 0;
  for (const double difference : differences) squares += std::pow(difference - interval.mean, 2);
  const double error = std::sqrt(squares / (interval.count - 1) / interval.count);
  const boost::math::students_t student(interval.count - 1);
  interval.half_width = error * boost::math::quantile(student, 1 - risk / 2);
  // Differences that are all alike have no spread to judge by, so the sign test decides.
  const bool alike = error <= 1e-12 * std::abs(interval.mean);
  const bool clear =
      alike ? std::exp2(1 - interval.count) < risk : std::abs(interval.mean) > *interval.half_width;
  if (clear && interval.mean != 0) interval.sign = interval.mean > 0 ? 1 : -1;
  return interval;
}

}  // namespace shunt::lab
