#include "tools/lab/results/statistics.h"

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

namespace {

// `width` gives the half-width, if there is one, from the count and the mean squared deviation.
Interval IntervalBy(std::span<const double> differences, double sign_risk, auto width) {
  Interval interval{static_cast<int>(differences.size()), Mean(differences)};
  if (interval.count < 2) return interval;
  double variance = 0;
  for (const double difference : differences)
    variance += std::pow(difference - interval.mean, 2) / interval.count;
  // Differences that are all alike have no spread to judge by, so the sign test decides.
  const bool alike = std::sqrt(variance) <= 1e-12 * std::abs(interval.mean);
  if (alike && interval.mean != 0 && std::exp2(1 - interval.count) >= sign_risk) return interval;
  interval.half_width = width(interval.count, variance);
  if (interval.half_width && std::abs(interval.mean) > *interval.half_width)
    interval.sign = interval.mean > 0 ? 1 : -1;
  return interval;
}

}  // namespace

Interval PairedInterval(std::span<const double> differences, double risk) {
  return IntervalBy(differences, risk, [risk](int count, double variance) {
    return std::sqrt(variance / (count - 1)) *
           boost::math::quantile(boost::math::students_t(count - 1), 1 - risk / 2);
  });
}

Interval SequentialInterval(std::span<const double> differences, double risk) {
  return IntervalBy(differences, risk, [risk](int count, double variance) -> std::optional<double> {
    const double share = std::pow(risk * risk / (count + 1), 1.0 / count);
    const double room = share * (count + 1) - 1;
    // A short run of one sign is likelier than the normal distribution has it, if the values are
    // few.
    if (room <= 0 || std::exp2(1 - count) > risk / 8) return std::nullopt;
    return std::sqrt(variance * (count + 1) * (1 - share) / room);
  });
}

}  // namespace shunt::lab
