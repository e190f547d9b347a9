// A run folder that is being added to.

#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "tools/lab/running/workload.h"

namespace shunt::lab {

class Runner {
 public:
  Runner(const Plan& plan, const Problem& problem, const Observer& observer)
      : plan_(plan), problem_(problem), observer_(observer), results_(problem.plan().objective) {}

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const Observer& observer() const { return observer_; }
  [[nodiscard]] const Results& results() const { return results_; }
  Results& results() { return results_; }
  // The solvers that have been entered, on the cases that have been added.
  [[nodiscard]] const Selection& so_far() const { return so_far_; }
  // This covers the runs that the runner has been asked for.
  [[nodiscard]] RunCounts counts() const { return counts_; }
  // How many runs it can make at a time.
  [[nodiscard]] int parallel() const;

  // Reads what has been added to the folder since the last call. The first call makes the folder.
  absl::Status ReadFolder();

  // These return the case's number. A case that is not loaded is the last of its name in the logs.
  int AddCase(const CaseSource& source, io::CaseRecord record);
  absl::StatusOr<int> LoadCase(const CaseSource& source);
  int CaseWithoutLoading(const std::string& name);

  // How many of the cases the solver has no run on.
  [[nodiscard]] size_t CountUnrun(int solver, std::span<const int> cases) const;

  // Looks at the entrant's files, and notes its build.
  absl::Status FindBuild(Entrant& entrant);
  // A fingerprint of whatever gives a command's runs their values. Empty for a game's own verifier.
  absl::StatusOr<std::string> Judge(Sources& sources) const;
  absl::StatusOr<std::string> Judge() { return Judge(sources_); }

  // Returns the solver's number. With `respell`, it is shown as it is now typed, not as it was
  // logged.
  absl::StatusOr<int> Enter(Entrant entrant, bool respell);

  // Makes the runs that the folder lacks, of those of the solvers that have been entered. If some
  // are still missing afterwards, the status says why.
  absl::Status Ensure(const Selection& selection);

 private:
  absl::Status LockFolder();
  void Add(io::RunRecord run);
  void WarnOnce(const std::string& warning);
  void Ask(const Selection& selection);
  [[nodiscard]] std::vector<Job> Missing(const Selection& selection, Shard shard) const;
  Workload WorkloadOf(std::span<const Job> jobs);
  absl::Status RunHere(std::span<const Job> jobs);
  absl::Status RunOnSlurm(const Selection& selection, Shard shard);

  const Plan& plan_;
  const Problem& problem_;
  const Observer& observer_;
  Sources sources_;
  io::RunFolder folder_;
  Origin origin_;
  std::vector<io::Descriptor> locks_;
  Results results_;
  std::map<int, Entrant> entrants_;
  std::map<int, PlannedCase> cases_;
  absl::flat_hash_map<std::string, int> added_cases_;   // By name.
  absl::flat_hash_map<std::string, int> logged_cases_;  // Likewise.
  Selection so_far_;
  std::set<std::string> judges_that_scored_;
  std::set<std::string> warnings_;                  // Those already given.
  absl::flat_hash_set<std::pair<int, int>> asked_;  // By solver and case.
  RunCounts counts_;
};

}  // namespace shunt::lab
