// The tables that only a sweep has.

#pragma once

#include <string>

#include "io/display/table.h"
#include "tools/lab/reports/summary.h"

namespace shunt::lab {

// The most promising settings, at most so many, and the defaults.
io::Table ShortlistTable(const Summary& summary, size_t most);
// The mean score at each level of a parameter: overall, and for each setting of the others.
io::Table GroupTable(const Scoreboard& board, const Levels& parameter);

// Such as "moves" or "time".
std::string MeasureName(const Summary& summary);
io::Table EffectTable(const Summary& summary);
io::Table PairTable(const Summary& summary, const PairEffects& pair);

}  // namespace shunt::lab
