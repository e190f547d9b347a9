// Everything that an experiment is told, apart from its strategies.

#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/games/run_limits.h"
#include "tools/lab/problems/problem.h"
#include "tools/lab/results/results.h"

namespace shunt::lab {

// What one run may use.
struct Allowance : games::RunLimits {
  std::optional<double> memory_mb;
};

struct Shard {
  int index = 0;  // From 0.
  int count = 1;
};

struct Plan {
  std::string folder;
  ProblemPlan problem;  // With no game, the cases show which it is.
  std::vector<std::string> case_folders;
  std::vector<uint64_t> seeds;
  Allowance limits{{.threads = 1}};
  int repeats = 1;
  bool discards_outputs = false;
  bool resumes = false;
  bool retries_failures = false;
  std::vector<std::string> fresh;  // The names or specs whose old runs are not to be reused.
  std::vector<std::string> watched;
  std::string comment;
  Words build;
  std::optional<int> jobs;
  std::optional<Shard> shard;
  std::optional<Words> sbatch_options;  // Set to run on Slurm.
  View view;
};

// What signals have done to this process.
struct Interrupts {
  std::atomic<bool> cancelled = false;
  std::atomic<int> resumptions = 0;  // After being suspended.
};

struct Observer {
  const Interrupts& interrupts;
  io::Warn warn;
  io::Warn skipped_file;
  // Told the progress of the present batch of runs. Never called from two threads at once.
  std::function<void(const Results&, const Selection& so_far, size_t done, size_t total)> progress;
};

// The ways in which an experiment can stop short with no error. Each has a status code of its own.
inline constexpr auto kInterrupted = absl::StatusCode::kCancelled;
inline constexpr auto kRunsLost = absl::StatusCode::kDeadlineExceeded;
inline constexpr auto kProgramChanged = absl::StatusCode::kAborted;
inline constexpr auto kLeftToOtherShards = absl::StatusCode::kOutOfRange;

}  // namespace shunt::lab
