// The file that tells the tasks of a Slurm array what to run.

#pragma once

#include <string>

#include "absl/status/status.h"
#include "tools/lab/running/workload.h"

namespace shunt::lab {

// `folder` is the run folder.
absl::Status WriteBatch(const std::string& path, const Workload& workload,
                        const std::string& folder, int tasks);

// Makes one task's share of the runs, but for those that it logged before it was requeued.
absl::Status RunSlurmTask(const std::string& path, int task, const Interrupts& interrupts);

}  // namespace shunt::lab
