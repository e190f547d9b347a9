// Hands runs to Slurm as a job array. The tasks log to the shared run folder like any other
// process, and only those logs say what has been done: sbatch's exit code does not tell of
// cancelled tasks.

#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "tools/lab/process/subprocess.h"
#include "tools/lab/running/workload.h"

namespace shunt::lab {

class Slurm {
 public:
  Slurm(const Request& request, const std::atomic<bool>& cancelled, io::Warn warn);

  // How many of the runs to try first, when nothing tells how long one takes. All of them if even
  // their time limits would need few tasks.
  static size_t PilotSize(const Allowance& allowance, size_t runs);

  // Unless the request says how many tasks there are, each gets about a minute's work, by
  // `seconds_each` if that has been measured and otherwise by the time limit.
  [[nodiscard]] absl::Status Submit(const Workload& workload,
                                    std::optional<double> seconds_each) const;

  // Waits until none of the folder's tasks is queued or running, calling `on_poll` after each look.
  // If it is cancelled, so are they.
  absl::Status AwaitTasks(absl::FunctionRef<absl::Status()> on_poll) const;

 private:
  // Calls squeue or scancel on the folder's tasks.
  [[nodiscard]] absl::StatusOr<std::string> CallOnTasks(Words command) const;

  // Warns of a task that waits for anything but its turn, and gives up on one that can never start.
  [[nodiscard]] absl::Status ExplainWaits(const std::string& queue) const;

  std::string folder_;
  std::string job_name_;
  Words sbatch_options_;
  const std::atomic<bool>& cancelled_;
  io::Warn warn_;
};

}  // namespace shunt::lab
