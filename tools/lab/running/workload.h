// Making runs, in parallel, on this machine.

#pragma once

#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "io/stored/run_folder.h"
#include "tools/lab/running/entrant.h"
#include "tools/lab/running/plan.h"

namespace shunt::lab {

struct PlannedCase : CaseSource {
  std::string fingerprint;
};

struct Job {
  const Entrant* entrant;
  const PlannedCase* puzzle;
  int repeat = 0;  // This number is added to the seed.
};

// A verdict of either kind does.
inline bool ShowsScorerWorks(const io::Measurement& run) {
  return run.value || run.cause == "wrong answer";
}

struct Workload {
  const Plan& plan;
  const Problem& problem;
  Sources& sources;
  bool scorer_works;  // Whether it has ever given a score.
  std::span<const Job> jobs;

  // Starts the jobs in order, `parallel` at a time, and logs each as it ends. `on_run` is never
  // called from two threads at once. The first error stops it all.
  //
  // Invariant: a run is logged only if its case and its build are the ones that it is logged under
  // from its start to its end, and if nothing but the solver decided how it went.
  absl::Status Run(int parallel, io::RunFolder& folder, const Interrupts& interrupts,
                   absl::FunctionRef<void(io::RunRecord)> on_run) const;
};

}  // namespace shunt::lab
