// One run of one solver on one case.

#pragma once

#include <atomic>

#include "absl/status/statusor.h"
#include "tools/lab/running/entrant.h"
#include "tools/lab/running/plan.h"

namespace shunt::lab {

struct Attempt {
  io::Measurement measured;
  io::Outputs outputs;
  io::Features features;
  bool stalled = false;          // As in Execution.
  bool scorer_in_doubt = false;  // As in Judgement.
};

struct AttemptTerms {
  const Problem& problem;
  const Allowance& allowance;
  bool discards_outputs;
  const std::atomic<bool>& cancelled;
};

// A solver's failure is a measurement. An error means that the run could not be made, and says
// nothing about the solver.
absl::StatusOr<Attempt> MakeAttempt(const Entrant& entrant, const Case& input,
                                    const AttemptTerms& terms);

}  // namespace shunt::lab
