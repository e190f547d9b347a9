// A scoreboard, as tables for people.

#pragma once

#include <optional>
#include <span>
#include <string>

#include "io/display/table.h"
#include "tools/lab/reports/summary.h"

namespace shunt::lab {

// The decimals that tell the leading solvers apart.
struct Precision {
  explicit Precision(const Scoreboard& board);

  int scores = 4;
  int values = 2;
};

// Its value, or the cause of its failure.
io::Cell ResultCell(const io::Measurement& run);
io::Cell NumberCell(std::optional<double> value, int decimals = 4);
io::Cell SecondsCell(double seconds);
std::string MoreNote(size_t count, absl::string_view what);
std::string FilterNote(const Summary& summary);

inline constexpr size_t kMostKinds = 20;  // The most kinds of failure shown for a solver.

io::Table StandingsTable(const Summary& summary);
io::Table GroupTable(const Summary& summary, const Grouping& grouping);
// A row for each kind of failure of each solver.
io::Table FailureTable(const Summary& summary, bool with_errors);
io::Table WorstCaseTable(const Summary& summary);

// For spreadsheets: a plain number in each column.
io::Table StandingsForSpreadsheet(const Summary& summary);
io::Table RunTable(const Summary& summary);

}  // namespace shunt::lab
