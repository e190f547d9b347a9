// One `compare` or `sweep`: it plans the runs, makes them, stores them and ranks the solvers.

#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/reports/summary.h"
#include "tools/lab/running/roster.h"
#include "tools/lab/tuning/tuner.h"

namespace shunt::lab {

class Experiment {
 public:
  // It refers to the experiment's runs, so it must not outlive the experiment.
  struct Outcome {
    Summary summary;
    absl::Status stopped;  // An error, or one of the other ways to stop short.
  };

  // The user's mistakes are refused before the folder is made, as far as they can be known.
  static absl::StatusOr<std::unique_ptr<Experiment>> Open(Plan plan, Observer observer);

  absl::StatusOr<Outcome> Compare(std::span<const std::string> strategies, bool until_clear);
  absl::StatusOr<Outcome> Sweep(const std::string& strategy,
                                std::span<const std::string> parameters, SweepOptions options);

 private:
  Experiment(Plan plan, Observer observer, std::unique_ptr<Problem> problem,
             std::vector<CaseSource> cases);

  absl::Status ChooseCases(const std::vector<std::string>& parameters);
  absl::StatusOr<std::vector<Nominee>> Nominate(std::span<const std::string> strategies) const;
  [[nodiscard]] absl::Status CheckFresh(std::span<const Nominee> nominees) const;
  // If `prepare` fails, the versions that it made are withdrawn.
  absl::Status Prepare(absl::FunctionRef<absl::Status()> prepare);
  absl::Status EnterAll(std::span<const Nominee> nominees, Selection& selection);
  absl::StatusOr<Rival> EnterRival(Nominee baseline, Space& space, std::span<const int> cases);
  absl::StatusOr<std::vector<int>> LoadCases(Shard shard);
  absl::Status RunComparison(Selection& selection, bool until_clear);
  absl::StatusOr<Outcome> Finish(Selection selection, const Findings* sweep, absl::Status stopped);

  Plan plan_;
  Observer observer_;
  std::unique_ptr<Problem> problem_;
  std::vector<CaseSource> cases_;
  Runner runner_{plan_, *problem_, observer_};
  Versioner versioner_{runner_};
  Roster roster_{runner_, versioner_};
};

}  // namespace shunt::lab
