// A run folder in use: what has been measured, and the means to measure more.

#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "io/run_folder.h"
#include "tools/games/run_limits.h"
#include "tools/lab/cases.h"
#include "tools/lab/entrant.h"
#include "tools/lab/results.h"
#include "tools/lab/workload.h"

namespace shunt::lab {

struct Shard {
  int index = 0;  // From 0.
  int count = 1;
};

struct Setup {
  std::string folder;
  CaseSource source;
  games::RunLimits limits;
  std::optional<int> jobs;
  std::optional<Shard> shard;
  std::optional<Words> sbatch_options;  // Set to run on Slurm.
};

struct Observer {
  const std::atomic<bool>& cancelled;
  io::Warn warn;
  // Of the runs that the present call of Ensure has to make. Never called from two threads at once.
  std::function<void(size_t done, size_t total)> progress;
};

class Experiment {
 public:
  // The cases get the numbers from 0, in order, and so do the entrants.
  static absl::StatusOr<std::unique_ptr<Experiment>> Open(Setup setup,
                                                          std::vector<io::CaseRecord> cases,
                                                          std::span<const Entrant> entrants,
                                                          Observer observer);

  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] int case_count() const { return case_count_; }
  [[nodiscard]] const Results& results() const { return results_; }

  // Returns the solver's number.
  int Enter(const Entrant& entrant);

  // Makes the runs of these solvers on these cases that the folder lacks. If some are still missing
  // afterwards, the error is kCancelled (interrupted or lost) or kOutOfRange (another shard's).
  absl::Status Ensure(const Selection& selection);

 private:
  Experiment(Setup setup, io::RunFolder folder, Observer observer);

  absl::Status LockFolder();
  absl::Status ReadLogs();
  void WarnOfChangedCases() const;
  [[nodiscard]] std::vector<Job> Missing(const Selection& selection, Shard shard) const;
  absl::Status RunHere(std::span<const Job> jobs);
  absl::Status RunOnSlurm(const Selection& selection, Shard shard);

  Setup setup_;
  io::RunFolder folder_;
  Observer observer_;
  io::TextFields limits_;
  std::vector<io::Descriptor> locks_;
  Results results_;
  int case_count_ = 0;
  std::map<int, Entrant> entrants_;
  std::set<std::string> warnings_;  // Those already given.
};

}  // namespace shunt::lab
