// Chooses an experiment's cases from the folders and seeds that the user gave.

#pragma once

#include <atomic>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/planning/request.h"
#include "tools/lab/problems/problem.h"

namespace shunt::lab {

// The files of the folders, or only those that the seeds name. With no folder, the seeds
// themselves. A file whose name is taken by an earlier one is known by its path.
absl::StatusOr<std::vector<CaseSource>> ListCases(std::span<const std::string> folders,
                                                  std::span<const uint64_t> seeds,
                                                  const io::Warn& warn);

// The name of the game that the files are of. Those that cannot be read have no say.
absl::StatusOr<std::string> RecogniseGame(std::span<const CaseSource> cases);

// Leaves the cases that can be read and that --where admits, and gives those that it loaded their
// fingerprints. `swept` has the names of a sweep's parameters, and is empty for a comparison.
absl::Status ChooseCases(const Request& request, const Problem& problem,
                         const std::vector<std::string>& swept, const std::atomic<bool>& cancelled,
                         const io::Warn& skipped_file, std::vector<CaseSource>& cases);

}  // namespace shunt::lab
