// Gathers the runs that a report's page can show in detail.

#pragma once

#include <span>
#include <string>

#include "tools/lab/reports/summary.h"

namespace shunt::lab {

// The JSON of a page's table of cases, which io/pages/runs.js describes. It has the replays,
// pictures and failures of as many runs as there is room for. Cases and runs are both taken worst
// first.
std::string CasesForPage(const Summary& summary, std::span<const std::string> features);

}  // namespace shunt::lab
