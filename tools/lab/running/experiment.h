// A run folder that is being added to.

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "io/stored/run_folder.h"
#include "tools/lab/results/results.h"
#include "tools/lab/running/workload.h"

namespace shunt::lab {

struct Shard {
  int index = 0;  // From 0.
  int count = 1;
};

struct Setup {
  std::string folder;
  std::string cases_folder;  // Empty if the cases are seeds.
  io::TextFields problem;    // The settings from which Problem::Make made it.
  Allowance limits;
  int repeats = 1;
  bool keeps_outputs = true;
  bool retries_failures = false;
  std::vector<std::string> fresh;  // The names or specs whose old runs no longer count.
  std::optional<int> jobs;
  std::optional<Shard> shard;
  std::optional<Words> sbatch_options;  // Set to run on Slurm.
};

struct Observer {
  const Interrupts& interrupts;
  io::Warn warn;
  // Of the runs that the present call of Ensure has to make. Never called from two threads at once.
  std::function<void(size_t done, size_t total)> progress;
};

class Experiment {
 public:
  // The cases get the numbers from 0, in order.
  static absl::StatusOr<std::unique_ptr<Experiment>> Open(Setup setup, const Problem& problem,
                                                          Builds& builds,
                                                          std::vector<io::CaseRecord> cases,
                                                          Observer observer);

  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] int case_count() const { return case_count_; }
  [[nodiscard]] const Results& results() const { return results_; }
  // How many runs it can make at a time.
  [[nodiscard]] int parallel() const;
  [[nodiscard]] std::vector<int> entered() const;

  // Returns the solver's number. With `respell`, it is shown as it is now typed, not as it was
  // logged.
  int Enter(Entrant entrant, bool respell = false);

  // Makes the runs of these solvers on these cases that the folder lacks. If some are still missing
  // afterwards, the error is kCancelled (interrupted or lost) or kOutOfRange (another shard's).
  absl::Status Ensure(const Selection& selection);

  // Of the runs that it has been asked for.
  [[nodiscard]] RunCounts counts() const { return counts_; }

 private:
  Experiment(Setup setup, const Problem& problem, Builds& builds, io::RunFolder folder,
             Observer observer);

  absl::Status LockFolder();
  absl::Status ReadLogs();
  void Add(io::RunRecord run);
  void WarnOnce(const std::string& warning);
  void WarnOfChangedCases() const;
  void CountReused(const Selection& selection);
  [[nodiscard]] std::vector<Job> Missing(const Selection& selection, Shard shard) const;
  [[nodiscard]] Workload WorkloadOf(std::span<const Job> jobs) const;
  absl::Status RunHere(std::span<const Job> jobs);
  absl::Status RunOnSlurm(const Selection& selection, Shard shard);

  Setup setup_;
  const Problem& problem_;
  Builds& builds_;
  io::RunFolder folder_;
  Observer observer_;
  io::TextFields limits_;
  std::vector<io::Descriptor> locks_;
  Results results_;
  int case_count_ = 0;
  std::map<int, Entrant> entrants_;
  std::set<std::string> builds_that_scored_;
  std::set<std::string> warnings_;                  // Those already given.
  absl::flat_hash_set<std::pair<int, int>> asked_;  // By solver and case.
  RunCounts counts_;
};

}  // namespace shunt::lab
