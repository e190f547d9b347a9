#pragma once

#include <string>

#include "tools/lab/reports/summary.h"

namespace shunt::lab {

// Under 10 MB: with very many cases it keeps those that went worst. io/pages/report.js draws it.
std::string ToPage(const Summary& summary);

}  // namespace shunt::lab
