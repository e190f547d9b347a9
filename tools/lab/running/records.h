// An experiment's dealings with a best-known table.

#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "io/stored/best_known.h"
#include "tools/lab/running/runner.h"

namespace shunt::lab {

// Refuses a table whose values were given by another judge than this experiment's, unless this one
// gives the table's answers to the `cases` the same values.
absl::Status CheckTable(Runner& runner, std::span<const CaseSource> cases);

// Adds the experiment's records to the table, and returns all that it holds.
absl::StatusOr<io::BestKnown> UpdateTable(Runner& runner, const Selection& selection);

}  // namespace shunt::lab
