// Decides what an experiment runs: the version of each solver, and the runs that are missing.
//
// Planning is pure. It reads no file and changes nothing, so a mistake leaves no trace, and what it
// decides can be recorded whole before anything is built.
//
// Invariant: a version gains runs only in the experiment that made it, in that experiment's other
// shards, from its own {build} folder, or on the user's word that nothing has changed.

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/planning/request.h"
#include "tools/lab/planning/solver.h"

namespace shunt::lab {

// All that a plan depends on.
struct Facts {
  const Request& request;
  const Problem& problem;
  const Results& results;
  std::span<const io::Version> versions;
  std::span<const int> cases;      // The experiment's cases, by their numbers in the results.
  std::optional<io::Judge> judge;  // If it is not known yet, it is checked after the builds.
  // Gives the fingerprint that a solver's files have before anything is built.
  std::function<absl::StatusOr<std::string>(const Solver&)> build_of;
};

struct PlannedSolver {
  enum class State : uint8_t {
    kToBuild,  // It is a new version, whose id has no build yet.
    kReady,    // It can make more runs as it is.
    kStored,   // It cannot be run again as it was, so only its stored runs count.
  };

  Solver solver;
  State state;
  bool is_typed = true;  // Otherwise the user named a stored solver.
};

struct Plan {
  // Each of these returns the solver's place among the `solvers`.
  absl::StatusOr<size_t> AddTyped(Solver solver, const Facts& facts);
  size_t Add(PlannedSolver planned);

  // Looks up a name such as mine@best. The typed solvers must have been added.
  [[nodiscard]] absl::StatusOr<PlannedSolver> FindStored(const std::string& text,
                                                         const Facts& facts) const;
  // Refuses a --fresh that names none of the solvers.
  [[nodiscard]] absl::Status CheckFresh(const Request& request) const;

  std::vector<io::Version> versions;  // All of the folder's versions, as they are to be recorded.
  std::vector<PlannedSolver> solvers;
  std::optional<size_t> baseline;
  std::vector<std::string> warnings;
};

// Reads a --strategy or a --baseline. Returns nothing if it names a stored solver.
absl::StatusOr<std::optional<Solver>> ParseUnlessStored(const std::string& text,
                                                        const Facts& facts);

absl::StatusOr<Plan> PlanComparison(const Facts& facts);

// The error for --resume when `what` has changed.
absl::Status CannotResume(const Solver& command, absl::string_view what);

// A built-in strategy goes on with its newest version in the results, unless --fresh names it.
int VersionOfStrategy(const Solver& strategy, const Request& request, const Results& results);

struct Job {
  int solver;
  int puzzle;
  int repeat;
};

// Lists the shard's runs that the results lack. They come case by case, with the solvers taking
// turns to go first, so that none gets a cooler machine or a warmer cache.
std::vector<Job> MissingJobs(const Results& results, const Selection& selection, io::Shard shard);

}  // namespace shunt::lab
