#pragma once

#include "absl/status/status.h"
#include "tools/lab/running/experiment.h"

namespace shunt::lab {

// Runs the solvers on more and more of the cases, and stops each once it is clearly worse than the
// leader, or clearly different from the baseline. It ends when one is left. The selection is cut to
// the cases that were reached, and marked as sequential. The status is as Experiment::Ensure gives
// it.
absl::Status RunUntilClear(Experiment& experiment, Selection& selection);

}  // namespace shunt::lab
