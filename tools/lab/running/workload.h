// Makes runs, in parallel, on this machine.

#pragma once

#include "absl/functional/function_ref.h"
#include "tools/lab/running/context.h"

namespace shunt::lab {

// All that is needed to make one run.
struct RunOrder {
  const Solver* solver;
  CaseSource source;  // If it has a fingerprint, the case must still have that one.
  int repeat = 0;     // This number is added to the seed.
};

struct Attempt {
  io::RunRecord run;
  io::Outputs outputs;
  bool stalled = false;  // As in Execution.
};

// Makes one run. A solver's failure is a measurement. An error means that the run could not be
// made, and says nothing about the solver.
absl::StatusOr<Attempt> MakeAttempt(const Context& context, const RunOrder& order,
                                    const Case& input);

struct Workload {
  size_t runs;
  std::function<RunOrder(size_t index)> order_at;

  // Starts the runs in order, `parallel` at a time, and logs each as it ends. Only one thread at a
  // time calls `on_run` or `order_at`. The first error stops it all.
  //
  // Invariant: a run is logged only if its case and its build are the ones that it is logged under
  // from its start to its end, and if nothing but the solver decided how it went.
  absl::Status Run(Context& context, int parallel,
                   absl::FunctionRef<void(io::RunRecord)> on_run) const;
};

}  // namespace shunt::lab
