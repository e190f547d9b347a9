// Making runs, in parallel, on this machine.

#pragma once

#include <functional>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "tools/lab/planning/request.h"
#include "tools/lab/running/observer.h"
#include "tools/lab/running/sources.h"

namespace shunt::lab {

// All that is needed to make one run.
struct RunOrder {
  const Solver* solver;
  CaseSource source;  // If it has a fingerprint, the case must still have that one.
  int repeat = 0;     // This number is added to the seed.
};

// A score or a rejected answer shows that the scorer works.
inline bool ShowsScorerWorks(const io::Measurement& run) {
  return run.value || run.cause == io::Cause::kWrongAnswer;
}

struct Workload {
  const Request& request;
  const Problem& problem;
  Sources& sources;
  bool scorer_works;  // Whether the scorer has ever given a verdict.
  size_t runs;
  std::function<RunOrder(size_t index)> order_at;

  // Starts the runs in order, `parallel` at a time, and logs each as it ends. Only one thread at a
  // time calls `on_run` or `order_at`. The first error stops it all.
  //
  // Invariant: a run is logged only if its case and its build are the ones that it is logged under
  // from its start to its end, and if nothing but the solver decided how it went.
  absl::Status Run(int parallel, io::RunFolder& folder, const Interrupts& interrupts,
                   absl::FunctionRef<void(io::RunRecord)> on_run) const;
};

}  // namespace shunt::lab
