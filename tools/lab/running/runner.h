// Makes the runs that a selection lacks, here or on Slurm, and adds them to the folder.

#pragma once

#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "tools/lab/planning/plan.h"
#include "tools/lab/running/workload.h"

namespace shunt::lab {

class Runner {
 public:
  Runner(const Request& request, const Problem& problem, const Observer& observer,
         io::RunFolder& folder, Results& results, Sources& sources)
      : request_(request),
        problem_(problem),
        observer_(observer),
        folder_(folder),
        results_(results),
        sources_(sources) {}

  [[nodiscard]] const Request& request() const { return request_; }
  Results& results() { return results_; }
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

 private:
  [[nodiscard]] CaseSource SourceOf(int puzzle) const;
  void Ask(const Selection& selection);
  Workload WorkloadOf(std::span<const Job> jobs);
  absl::Status RunHere(std::span<const Job> jobs);
  absl::Status RunOnSlurm(const Selection& selection, io::Shard shard);

  const Request& request_;
  const Problem& problem_;
  const Observer& observer_;
  io::RunFolder& folder_;
  Results& results_;
  Sources& sources_;
  std::map<int, Solver> runnable_;
  absl::flat_hash_map<int, std::string> paths_;  // Of the cases that are files.
  absl::flat_hash_set<int> unconfirmed_;
  Selection so_far_;
  bool scorer_works_ = false;
  absl::flat_hash_set<std::pair<int, int>> asked_;  // By solver and case.
  RunCounts counts_;
};

}  // namespace shunt::lab
