// Makes the runs that a selection lacks, here or on Slurm, and adds them to the folder.

#pragma once

#include "tools/lab/planning/plan.h"
#include "tools/lab/running/workload.h"

namespace shunt::lab {

class Runner {
 public:
  explicit Runner(Context& context) : context_(context) {}

  [[nodiscard]] const Request& request() const { return request_; }
  [[nodiscard]] const Results& results() const { return results_; }
  // The solvers and the cases that have been added.
  [[nodiscard]] const Selection& so_far() const { return so_far_; }
  // This covers the runs that the runner has been asked for.
  [[nodiscard]] RunCounts counts() const { return counts_; }
  // How many runs it can make at a time.
  [[nodiscard]] int parallel() const;

  // These return numbers in the results. A case that has not been loaded stands for the last case
  // of its name in the logs, until it is confirmed.
  int AddCase(CaseSource source);
  int AddSolver(const PlannedSolver& planned);
  // A setting shares the version of the sweep's first setting.
  absl::StatusOr<int> AddSetting(Solver setting, bool is_typed);

  // Loads the shard's cases that a plan needs to know, and puts their true numbers in their places.
  absl::Status ConfirmCases(std::span<int> cases, io::Shard shard = {});

  // Makes the missing runs of those of the solvers that can be run. If some are still missing
  // afterwards, the status says why.
  absl::Status Ensure(Selection selection);
  // Does so on more and more of the cases, in a shuffled order. From 30 cases on, it stops each
  // solver that is clearly worse than the leader, or clearly different from the baseline, and it
  // ends when one is left. The selection keeps the cases that were reached.
  absl::Status EnsureUntilClear(Selection& selection);

 private:
  [[nodiscard]] CaseSource SourceOf(int puzzle) const;
  Workload WorkloadOf(std::span<const Job> jobs);
  absl::Status RunHere(std::span<const Job> jobs);
  absl::Status RunOnSlurm(const Selection& selection, io::Shard shard);

  Context& context_;
  const Request& request_ = context_.request;
  const Observer& observer_ = context_.observer;
  Results& results_ = context_.results;
  std::map<int, Solver> runnable_;
  absl::flat_hash_map<int, std::string> paths_;  // Of the cases that are files.
  absl::flat_hash_set<int> unconfirmed_;
  Selection so_far_;
  absl::flat_hash_set<std::pair<int, int>> asked_;  // By solver and case.
  RunCounts counts_;
};

}  // namespace shunt::lab
