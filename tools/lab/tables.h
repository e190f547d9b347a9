// A scoreboard, as tables for people.

#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "io/table.h"
#include "tools/lab/scoreboard.h"

namespace shunt::lab {

// Such as "35 us" or "2.5 min".
std::string FormatSeconds(double seconds);

io::Table StandingsTable(const Scoreboard& board);
// The same, with a plain number in each column.
io::Table StandingsForSpreadsheet(const Scoreboard& board);
// The first few of the solvers, in the order given.
io::Table ShortlistTable(const Scoreboard& board, std::span<const int> solvers);
// The mean score in each bin of the feature.
absl::StatusOr<io::Table> GroupTable(const Scoreboard& board, const std::string& feature);
io::Table FailureTable(const Scoreboard& board);
io::Table WorstCaseTable(const Scoreboard& board);
io::Table RunTable(const Scoreboard& board);

}  // namespace shunt::lab
