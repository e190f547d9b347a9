// Numbers as people read them.

#pragma once

#include <string>

#include "tools/lab/statistics/statistics.h"

namespace shunt::lab {

// Enough decimals to show two digits of a difference of this size, and at least `least`.
int DecimalsFor(double difference, int least = 4);
// Enough to tell the ends of an interval of scores apart.
int DecimalsFor(const Interval& interval);

// Empty if it has no width.
std::string FormatInterval(const Interval& interval);
// With every digit of a whole number.
std::string FormatValue(double value);
// Such as "35 us" or "2.5 min".
std::string FormatSeconds(double seconds);

}  // namespace shunt::lab
