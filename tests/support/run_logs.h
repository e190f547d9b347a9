#pragma once

#include <string>
#include <vector>

#include "io/stored/run_folder.h"
#include "tests/support/process.h"

namespace shunt::test {

// In the order of logging.
std::vector<io::RunRecord> RunsIn(const Folder& folder, const std::string& name);

// Each run's case, spec and moves, sorted.
std::vector<std::string> OutcomesIn(const Folder& folder, const std::string& name);

}  // namespace shunt::test
