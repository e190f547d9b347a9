// Making runs, in parallel, on this machine.

#pragma once

#include <atomic>
#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "io/run_folder.h"
#include "tools/games/run_limits.h"
#include "tools/lab/cases.h"
#include "tools/lab/entrant.h"

namespace shunt::lab {

struct Job {
  const Entrant* entrant;
  const io::CaseRecord* puzzle;
};

struct Workload {
  const CaseSource& source;
  const games::RunLimits& limits;
  std::span<const Job> jobs;

  // Starts the jobs in order, `parallel` at a time, and logs each as it ends. `on_run` is never
  // called from two threads at once. The first error stops it all.
  absl::Status Run(int parallel, io::RunFolder& folder, const std::atomic<bool>& cancelled,
                   absl::FunctionRef<void(io::RunRecord)> on_run) const;
};

}  // namespace shunt::lab
