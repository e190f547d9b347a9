// Writes an experiment's summary as JSON.

#pragma once

#include "io/json.h"
#include "tools/lab/reports/summary.h"

namespace shunt::lab {

// docs/lab.md lists the fields.
io::Json ToJson(const Summary& summary);
io::Json VersionsToJson(const History& history);

}  // namespace shunt::lab
