// Hands runs to Slurm as a job array. The tasks log to the shared run folder like any other
// process, and only those logs say what has been done: sbatch's exit code does not tell of
// cancelled tasks.

#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "tools/lab/subprocess.h"
#include "tools/lab/workload.h"

namespace shunt::lab {

class Slurm {
 public:
  Slurm(const std::string& folder, Words sbatch_options, const std::atomic<bool>& cancelled);

  // Without a number of `tasks`, each gets about a minute's work.
  [[nodiscard]] absl::Status Submit(const Workload& workload, std::optional<int> tasks) const;

  // Waits until none of the folder's tasks is queued or running, calling `on_poll` after each look.
  // If it is cancelled, so are they.
  absl::Status AwaitTasks(absl::FunctionRef<absl::Status()> on_poll) const;

 private:
  std::string folder_;
  std::string job_name_;
  Words sbatch_options_;
  const std::atomic<bool>& cancelled_;
};

// What one task of an array does with the file that Submit wrote.
absl::Status RunSlurmTask(const std::string& batch_file, int task,
                          const std::atomic<bool>& cancelled);

}  // namespace shunt::lab
