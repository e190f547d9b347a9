// Writes a report as one HTML page.

#pragma once

#include <string>

#include "tools/lab/reports/summary.h"

namespace shunt::lab {

// Under 10 MB, apart from a scorer's pictures. io/pages/report.js draws it.
std::string ToPage(const Summary& summary);

}  // namespace shunt::lab
