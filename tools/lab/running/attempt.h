// One run of one solver on one case.

#pragma once

#include <atomic>

#include "absl/status/statusor.h"
#include "tools/lab/planning/request.h"
#include "tools/lab/planning/solver.h"

namespace shunt::lab {

struct Attempt {
  io::Measurement measured;
  io::Outputs outputs;
  bool stalled = false;  // As in Execution.
};

struct AttemptTerms {
  const Problem& problem;
  const Allowance& allowance;
  bool discards_outputs;
  const std::atomic<bool>& cancelled;
};

// A solver's failure is a measurement. An error means that the run could not be made, and says
// nothing about the solver.
absl::StatusOr<Attempt> MakeAttempt(const Solver& solver, const Case& input,
                                    const AttemptTerms& terms);

}  // namespace shunt::lab
