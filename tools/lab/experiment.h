// One `compare` or `sweep`, from the user's request to the summary of its runs.

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/reports/summary.h"
#include "tools/lab/running/judges.h"
#include "tools/lab/running/runner.h"
#include "tools/lab/tuning/tuner.h"

namespace shunt::lab {

class Experiment {
 public:
  // It refers to the experiment's runs, so it must not outlive the experiment.
  struct Outcome {
    Summary summary;
    absl::Status stopped;  // An error or a Stop, if the runs were cut short.
  };

  // Without `sweep`, the experiment is a comparison.
  static absl::StatusOr<std::unique_ptr<Experiment>> Make(Request request,
                                                          std::optional<SweepOptions> sweep,
                                                          Observer observer);

  absl::StatusOr<Outcome> Run();
  // Whether the folder has this experiment's versions, so that --resume would go on with them.
  [[nodiscard]] bool is_recorded() const { return is_recorded_; }

 private:
  Experiment(Request request, std::optional<SweepOptions> sweep, Observer observer,
             std::unique_ptr<Problem> problem, std::vector<CaseSource> sources);

  absl::Status CheckRequest();
  absl::Status Lock();
  absl::Status Load();
  absl::Status FindJudge();
  absl::StatusOr<Plan> MakePlan();
  absl::Status Record(const Plan& plan);
  absl::Status Build(Plan& plan);
  absl::Status Compare(const Plan& plan);
  absl::Status Sweep(const Plan& plan);
  absl::Status GiveBackTurn(const Plan& plan);
  absl::StatusOr<Outcome> Summarise(absl::Status stopped);

  Request request_;
  std::optional<SweepOptions> sweep_;
  Observer observer_;
  std::unique_ptr<Problem> problem_;
  std::vector<CaseSource> case_sources_;  // They are here until the runner has them.
  Scoring scoring_{request_, *problem_, observer_.interrupts.cancelled};
  io::RunFolder folder_;
  Results results_{problem_->options().objective};
  Sources sources_{*problem_, request_.watched};
  Runner runner_{request_, *problem_, observer_, folder_, results_, sources_};
  io::Judge judge_;
  bool is_recorded_ = false;
  Selection selection_;
  std::optional<SweepDesign> design_;
  std::optional<Findings> findings_;
};

}  // namespace shunt::lab
