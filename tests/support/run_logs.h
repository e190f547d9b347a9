#pragma once

#include <string>
#include <vector>

#include "io/stored/run_folder.h"
#include "tests/support/process.h"
#include "tools/lab/results/results.h"

namespace shunt::test {

// In the order of logging.
std::vector<io::RunRecord> RunsIn(const Folder& folder, const std::string& name);

// Each run's case, spec and moves, sorted.
std::vector<std::string> OutcomesIn(const Folder& folder, const std::string& name);

// Selects every solver and every case, in the order in which they came.
lab::Selection AllOf(const lab::Results& results);

}  // namespace shunt::test
