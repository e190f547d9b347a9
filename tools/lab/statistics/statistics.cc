#include "tools/lab/statistics/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "absl/strings/str_format.h"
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

double StudentFactor(int degrees_of_freedom, double risk) {
  // By default Boost works in long doubles, which is many times slower.
  using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  using Distribution = boost::math::students_t_distribution<double, Policy>;
  return boost::math::quantile(Distribution(degrees_of_freedom), 1 - risk / 2);
}

double HighestUnseenRate(int cases, double risk) { return 1 - std::pow(risk, 1.0 / cases); }

std::optional<double> Interval::End(int side) const {
  if (!half_width) return std::nullopt;
  return of_scores ? std::clamp(mean + side * *half_width, -1.0, 1.0) : mean + side * *half_width;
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
  if (std::sqrt(variance) <= 1e-9 * std::abs(interval.mean)) {
    interval.too_few = interval.mean != 0 && std::exp2(1 - interval.count) > sign_risk;
  } else {
    interval.half_width = width(interval.count, variance);
    interval.too_few = !interval.half_width;
  }
  if (!interval.too_few && std::abs(interval.mean) > interval.half_width.value_or(0))
    interval.sign = interval.mean > 0 ? 1 : -1;
  return interval;
}

// Whether signs drawn at random would give a sum as far from zero more often than `risk`. The sizes
// are rounded to a grid, on which the distribution of the sum can be counted out.
bool CouldBeLuck(std::span<const double> differences, double risk) {
  constexpr double kGridPoints = 8192;
  constexpr ptrdiff_t kMostCounted = 400;  // From here on Student's interval is as good.
  double sum = 0;
  double squares = 0;
  double total = 0;
  for (const double difference : differences) {
    sum += difference;
    squares += difference * difference;
    total += std::abs(difference);
  }
  const bool hoeffding_rules_out = 2 * std::exp(-sum * sum / (2 * squares)) <= risk;
  if (hoeffding_rules_out ||
      std::ssize(differences) - std::ranges::count(differences, 0) > kMostCounted)
    return false;
  std::vector<double> chances = {1};  // By the total size of the differences that oppose the sum.
  size_t opposing = 0;
  for (const double difference : differences) {
    if (difference == 0) continue;
    const auto size = static_cast<size_t>(std::ceil(std::abs(difference) / total * kGridPoints));
    if (difference * sum < 0) opposing += size;
    chances.resize(chances.size() + size);
    for (size_t at = chances.size(); at-- > 0;)
      chances[at] = (chances[at] + (at >= size ? chances[at - size] : 0)) / 2;
  }
  return 2 * std::reduce(chances.begin(), chances.begin() + static_cast<ptrdiff_t>(opposing) + 1) >
         risk;
}

}  // namespace

Interval StudentInterval(std::span<const double> differences, double risk) {
  return IntervalBy(differences, risk, [risk](int count, double variance) {
    return std::sqrt(variance / (count - 1)) * StudentFactor(count - 1, risk);
  });
}

Interval PairedInterval(std::span<const double> differences, double risk) {
  Interval interval = StudentInterval(differences, risk);
  if (interval.sign == 0 || !CouldBeLuck(differences, risk)) return interval;
  interval.sign = 0;
  interval.too_few = std::exp2(1 - interval.count) > risk;
  interval.half_width = interval.too_few ? std::nullopt : std::optional(std::abs(interval.mean));
  return interval;
}

Interval SequentialInterval(std::span<const double> differences, double risk) {
  return IntervalBy(differences, risk / 8,
                    [risk](int count, double variance) -> std::optional<double> {
                      const double share = std::pow(risk * risk / (count + 1), 1.0 / count);
                      const double room = share * (count + 1) - 1;
                      // A short run of one sign is likelier than the normal distribution has it, if
                      // values are few.
                      if (room <= 0 || std::exp2(1 - count) > risk / 8) return std::nullopt;
                      return std::sqrt(variance * (count + 1) * (1 - share) / room);
                    });
}

int DecimalsFor(double difference, int least) {
  if (difference == 0) return least;
  return static_cast<int>(
      std::clamp<double>(1 - std::floor(std::log10(std::abs(difference))), least, 14));
}

int DecimalsFor(const Interval& interval) {
  return DecimalsFor(interval.half_width.value_or(interval.mean), interval.of_scores ? 4 : 0);
}

std::string FormatInterval(const Interval& interval) {
  if (!interval.half_width) return "";
  const int decimals = DecimalsFor(interval);
  return absl::StrFormat("%+.*f to %+.*f", decimals, interval.End(-1).value_or(0), decimals,
                         interval.End(1).value_or(0));
}

std::string FormatValue(double value) {
  return value == std::floor(value) ? absl::StrFormat("%.0f", value)
                                    : absl::StrFormat("%.15g", value);
}

std::string FormatSeconds(double seconds) {
  if (seconds < 0.999e-3) return absl::StrFormat("%.0f us", seconds * 1e6);
  if (seconds < 0.999) return absl::StrFormat("%.3g ms", seconds * 1e3);
  if (seconds < 100) return absl::StrFormat("%.3g s", seconds);
  return seconds < 6000 ? absl::StrFormat("%.1f min", seconds / 60)
                        : absl::StrFormat("%.1f h", seconds / 3600);
}

}  // namespace shunt::lab
