// Reads an experiment's cases as far as is needed before their runs.

#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "tools/lab/planning/request.h"

namespace shunt::lab {

// Leaves the cases that can be read and that --where admits, and gives those that it loaded their
// fingerprints. `swept` has the names of a sweep's parameters, and is empty for a comparison.
absl::Status ChooseCases(const Request& request, const Problem& problem,
                         const std::vector<std::string>& swept, const std::atomic<bool>& cancelled,
                         const io::Warn& skipped_file, std::vector<CaseSource>& cases);

}  // namespace shunt::lab
