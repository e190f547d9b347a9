// A scoreboard, as tables for people.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "io/table.h"
#include "tools/lab/results/scoreboard.h"

namespace shunt::lab {

// With every digit of a whole number.
std::string FormatValue(double value);
// Such as "35 us" or "2.5 min".
std::string FormatSeconds(double seconds);

io::Table StandingsTable(const Scoreboard& board);
// The same, with a plain number in each column.
io::Table StandingsForSpreadsheet(const Scoreboard& board);
// The first few of the selection's solvers, in its order.
io::Table ShortlistTable(const Scoreboard& board);
// The mean score in each bin of the feature.
absl::StatusOr<io::Table> GroupTable(const Scoreboard& board, const std::string& feature);
// A row for each kind of failure of each solver.
io::Table FailureTable(const Scoreboard& board);
io::Table WorstCaseTable(const Scoreboard& board);
io::Table RunTable(const Scoreboard& board);

}  // namespace shunt::lab
