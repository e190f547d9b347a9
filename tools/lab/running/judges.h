// Finds out whether the present scorer is one that gave the values of a run folder, or of a
// best-known table.
//
// A scorer may rest on files that its command does not name, and an edit may change no score. So
// the question is settled by scoring stored answers again. The fingerprints decide only when that
// tells nothing: when no answer was kept, or when the scorer does not even agree with itself.

#pragma once

#include <atomic>

#include "absl/status/statusor.h"
#include "io/stored/best_known.h"
#include "tools/lab/planning/request.h"

namespace shunt::lab {

struct Scoring {
  const Request& request;
  const Problem& problem;
  const std::atomic<bool>& cancelled;
};

// Returns the present judge, with the number of the folder's judge that it is, or with a new one.
absl::StatusOr<io::Judge> IdentifyJudge(const Scoring& scoring, const io::RunFolder& folder,
                                        const Results& results);

// Refuses the request's best-known table, unless its values are those of the present judge.
absl::Status CheckTable(const Scoring& scoring, const io::Judge& judge,
                        const io::RunFolder& folder);

// Adds the selection's records to that table, and returns all that the table holds.
absl::StatusOr<io::BestKnown> UpdateTable(const Scoring& scoring, const io::Judge& judge,
                                          const Results& results, const Selection& selection);

}  // namespace shunt::lab
