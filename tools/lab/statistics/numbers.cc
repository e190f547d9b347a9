#include "tools/lab/statistics/numbers.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"

namespace shunt::lab {

int DecimalsFor(double difference, int least) {
  if (difference == 0) return least;
  return static_cast<int>(
      std::clamp<double>(1 - std::floor(std::log10(std::abs(difference))), least, 14));
}

int DecimalsFor(const Interval& interval) {
  return DecimalsFor(interval.half_width.value_or(interval.mean));
}

std::string FormatInterval(const Interval& interval) {
  if (!interval.half_width) return "";
  const int decimals = DecimalsFor(interval);
  return absl::StrFormat("%+.*f to %+.*f", decimals,
                         std::max(interval.mean - *interval.half_width, -1.0), decimals,
                         std::min(interval.mean + *interval.half_width, 1.0));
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
