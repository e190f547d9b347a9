// Upgrades the files of a run folder of format 1, 2 or 3 as they are read. The logs themselves stay
// as they are, and no other code knows how those formats differed.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "absl/functional/function_ref.h"
#include "io/json.h"
#include "io/stored/conclusion.h"
#include "io/stored/identity.h"
#include "io/stored/run.h"

namespace shunt::io {

// Completes a run from the fields of its line that the present format no longer has. Its solver
// must then go through an Upgrader.
void UpgradeRun(const Json& line, RunRecord& run);

// Formats 1 and 2 had no versions. There, each build of a command becomes one, in the order of the
// logs.
class Upgrader {
 public:
  using Visitor = absl::FunctionRef<void(RunRecord)>;

  // `format` is that of the folder's settings, which is the oldest that any of its logs can have.
  // `read_logs` is called only if that format needs it.
  Upgrader(int format, absl::FunctionRef<void(Visitor)> read_logs);

  // Returns false for a command whose runs --fresh had set aside.
  [[nodiscard]] bool Upgrade(SolverRecord& solver) const;
  // These take the JSON of a file of any format, or null if there is no such file.
  [[nodiscard]] std::vector<Version> VersionsIn(const Json& file) const;
  [[nodiscard]] StoredConclusion ConclusionIn(const Json& file) const;

 private:
  [[nodiscard]] SolverId IdOf(const std::string& key) const;

  // The solvers of the logs, upgraded. One that was set aside is empty.
  std::vector<std::optional<SolverRecord>> solvers_;
  std::map<std::tuple<std::string, std::string, int>, size_t> places_;  // By the old key.
};

}  // namespace shunt::io
