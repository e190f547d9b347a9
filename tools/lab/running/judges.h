// Finds out whether the present scorer is one that gave the values of a run folder, or of a
// best-known table.
//
// A scorer may rest on files that its command does not name, and an edit may change no score. So
// the question is settled by scoring stored answers again. The fingerprints decide only when that
// tells nothing: when no answer was kept, or when the scorer does not even agree with itself.

#pragma once

#include "io/stored/best_known.h"
#include "tools/lab/running/context.h"

namespace shunt::lab {

// Returns the present judge, with the number of the folder's judge that it is, or with a new one.
absl::StatusOr<io::Judge> IdentifyJudge(const Context& context);

// Refuses the request's best-known table, unless its values are those of the present judge.
absl::Status CheckTable(const Context& context, const io::Judge& judge);

// Adds the selection's records to that table, and returns all that the table holds.
absl::StatusOr<io::BestKnown> UpdateTable(const Context& context, const io::Judge& judge,
                                          const Selection& selection);

}  // namespace shunt::lab
