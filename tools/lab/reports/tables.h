// A scoreboard, as tables for people.

#pragma once

#include <optional>
#include <span>
#include <string>

#include "io/display/table.h"
#include "tools/lab/reports/summary.h"

namespace shunt::lab {

// With every digit of a whole number.
std::string FormatValue(double value);
// Such as "35 us" or "2.5 min".
std::string FormatSeconds(double seconds);

io::Cell NumberCell(std::optional<double> value, int decimals = 4);
io::Cell SecondsCell(double seconds);
std::string MoreNote(size_t count, absl::string_view what);
std::string FilterNote(const Summary& summary);

// A sweep has hundreds of solvers; the side tables keep to the best.
inline constexpr size_t kLeaders = 10;
inline constexpr size_t kMostKinds = 20;  // Of one solver's failures.
std::span<const Standing> Leaders(const Scoreboard& board);

io::Table StandingsTable(const Scoreboard& board);
// The mean score in each bin of the feature.
io::Table GroupTable(const Scoreboard& board, const std::string& feature);
// A row for each kind of failure of each solver.
io::Table FailureTable(const Summary& summary, bool with_errors);
io::Table WorstCaseTable(const Summary& summary);

// For spreadsheets: a plain number in each column.
io::Table StandingsForSpreadsheet(const Summary& summary);
io::Table RunTable(const Summary& summary);

}  // namespace shunt::lab
