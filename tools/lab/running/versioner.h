// Decides which version of a command an experiment runs, and builds it if it is new.
//
// Invariant: a version gains runs only in the experiment that made it, in that experiment's other
// shards, or on the user's word that nothing has changed.

#pragma once

#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "io/stored/versions.h"
#include "tools/lab/running/runner.h"

namespace shunt::lab {

class Versioner {
 public:
  explicit Versioner(Runner& runner) : runner_(runner), plan_(runner.plan()) {}

  // Gives the command its version. For a sweep it is any one of the settings.
  absl::Status Assign(Entrant& command);
  // Whether the entrant, made from the stored solver's spec, is that solver still.
  bool Recreates(const Results::Solver& stored, Entrant& entrant);
  // Forgets the new versions, for an experiment that failed before any run.
  absl::Status Withdraw();
  // Lets this shard of a sweep come back to the same versions for its next round.
  absl::Status AwaitOtherShards();

 private:
  using Versions = std::vector<io::Version>;

  // No other process edits the list meanwhile. It is saved even if `edit` fails.
  absl::Status Edit(absl::FunctionRef<absl::Status(Versions&)> edit);
  [[nodiscard]] bool Resumes(const Entrant& command) const;
  void Place(Entrant& command, const io::Version& version) const;
  absl::StatusOr<bool> Join(Entrant& command, io::Version& newest);
  absl::StatusOr<bool> JoinUnversioned(Entrant& command);
  absl::Status Begin(Entrant& command, Versions& versions);
  absl::Status Compile(const Entrant& command);

  Runner& runner_;
  const Plan& plan_;
  std::set<std::pair<std::string, int>> used_;  // By name and number.
  std::set<std::pair<std::string, int>> made_;
  bool has_compiled_ = false;
};

}  // namespace shunt::lab
