// The tables that tell how a command has changed from version to version.

#pragma once

#include "io/display/table.h"
#include "tools/lab/reports/summary.h"

namespace shunt::lab {

// Each command's latest version against its previous one and its best one.
io::Table ProgressTable(const Summary& summary);
// A row for each version.
io::Table HistoryTable(const History& history);
io::Table MovesTable(const History& history, int version, size_t each_way);

}  // namespace shunt::lab
