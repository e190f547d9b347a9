// Hands runs to Slurm as a job array. The tasks log to the shared run folder like any other
// process, and only those logs say what has been done: sbatch's exit code does not tell of
// cancelled tasks.

#pragma once

#include "tools/lab/running/workload.h"

namespace shunt::lab {

// How many of the runs to try first, when nothing tells how long one takes. That is all of them if
// even their time limits would need few tasks.
size_t SlurmPilotSize(const Allowance& allowance, size_t runs);

// Unless the request says how many tasks there are, each gets about a minute's work, by
// `seconds_each` if that has been measured and otherwise by the time limit.
absl::Status SubmitToSlurm(Context& context, const Workload& workload,
                           std::optional<double> seconds_each);

// Waits until none of the folder's tasks is queued or running, calling `on_poll` after each look.
// If the experiment is cancelled, so are the tasks.
absl::Status AwaitSlurmTasks(const Context& context, absl::FunctionRef<absl::Status()> on_poll);

// Writes the file that tells the tasks of an array what to run.
absl::Status WriteBatch(const std::string& path, Context& context, const Workload& workload,
                        int tasks);

// Makes one task's share of a batch, but for the runs that it logged before it was requeued.
absl::Status RunSlurmTask(const std::string& path, int task, const Interrupts& interrupts);

}  // namespace shunt::lab
