// Everything that the user tells an experiment.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/games/run_limits.h"
#include "tools/lab/problems/problem.h"
#include "tools/lab/results/results.h"

namespace shunt::lab {

// What one run may use.
struct Allowance : games::RunLimits {
  // Lists the limits as a run folder stores them.
  [[nodiscard]] io::TextFields AsTyped() const;

  std::optional<double> memory_mb;
};

struct Request {
  std::string folder;
  std::vector<std::string> strategies;  // A sweep has one.
  ProblemOptions problem;               // If it names no game, the cases show which it is.
  std::vector<std::string> case_folders;
  std::vector<uint64_t> seeds;
  Allowance limits{{.threads = 1}};
  int repeats = 1;
  bool until_clear = false;
  bool discards_outputs = false;
  bool resumes = false;
  bool retries_failures = false;
  std::vector<std::string> fresh;  // The names or specs whose old runs are not to be reused.
  std::vector<std::string> watched;
  std::string comment;
  Words build;
  std::optional<int> jobs;
  std::optional<io::Shard> shard;
  std::optional<Words> sbatch_options;  // It is set to run on Slurm.
  View view;
};

}  // namespace shunt::lab
