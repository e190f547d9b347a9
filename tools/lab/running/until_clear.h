// The early stopping of `compare --until-clear`.

#pragma once

#include "absl/status/status.h"
#include "tools/lab/running/runner.h"

namespace shunt::lab {

// Runs the solvers on more and more of the cases, in a shuffled order. From 30 cases on, it stops
// each solver that is clearly worse than the leader, or clearly different from the baseline, and it
// ends when one is left. The selection keeps the cases that were reached. The status is as
// Runner::Ensure gives it.
absl::Status RunUntilClear(Runner& runner, Selection& selection);

}  // namespace shunt::lab
