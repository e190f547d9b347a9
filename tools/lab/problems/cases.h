// Chooses an experiment's cases from the folders and seeds that the user gave.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/problems/problem.h"

namespace shunt::lab {

// The files of the folders, or only those that the seeds name. With no folder, the seeds
// themselves. A file whose name is taken by an earlier one is known by its path.
absl::StatusOr<std::vector<CaseSource>> ListCases(std::span<const std::string> folders,
                                                  std::span<const uint64_t> seeds,
                                                  const io::Warn& warn);

// The name of the game that the files are of. Those that cannot be read have no say.
absl::StatusOr<std::string> RecogniseGame(std::span<const CaseSource> cases);

}  // namespace shunt::lab
