// The tables that only a sweep has.

#pragma once

#include <string>

#include "io/display/table.h"
#include "tools/lab/reports/summary.h"

namespace shunt::lab {

// At most so many settings: the best, the defaults, the ties, and then the most promising.
io::Table ShortlistTable(const Summary& summary, size_t most);
// Such as "moves" or "time".
std::string MeasureName(const Summary& summary);
io::Table EffectTable(const Summary& summary);
io::Table PairTable(const Summary& summary, const PairEffects& pair);

}  // namespace shunt::lab
