// What `compare` and `sweep` have in common.

#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "io/stored/best_known.h"
#include "tools/cli/console.h"
#include "tools/cli/flags/command_line.h"
#include "tools/cli/flags/problem_flags.h"
#include "tools/lab/results/findings.h"
#include "tools/lab/running/experiment.h"

namespace shunt::cli {

// And `report` too.
struct ViewFlags {
  void Declare(Flags& flags, const std::string& baseline_help);

  std::vector<std::string> where;
  std::vector<std::string> group_by;
  std::string baseline;
  std::string best_known;
  bool json = false;
};

class ExperimentFlags {
 public:
  void Declare(Flags& flags, const std::string& baseline_help);

  // Their names may then be used in --where and --group-by.
  void ExpectParameters(std::vector<std::string> names) { parameters_ = std::move(names); }

  // Reads the cases, and calls `run`, which uses all that follows. If that shows a file to be a
  // command's log, and so no part of its build, it is called again.
  absl::StatusOr<Exit> Run(const std::function<absl::StatusOr<Exit>()>& run);

  [[nodiscard]] const ViewFlags& view() const { return view_; }
  [[nodiscard]] const lab::Setup& setup() const { return setup_; }
  [[nodiscard]] const lab::Problem& problem() const { return *problem_; }
  lab::Builds& builds() { return *builds_; }
  [[nodiscard]] size_t case_count() const { return cases_.size(); }

  // Nothing is written before this. `strategies` are as they were typed.
  absl::StatusOr<lab::Experiment*> Open(std::span<const std::string> strategies);

  // Updates the best-known table and the folder's conclusion, and prints the report. `stopped` is
  // as Experiment::Ensure gives it.
  absl::StatusOr<Exit> Finish(lab::Selection selection, const lab::Findings* sweep,
                              const absl::Status& stopped);

 private:
  absl::Status FindCases();
  void ShowProgress(size_t done, size_t total);
  absl::StatusOr<io::BestKnown> UpdateRecords();

  lab::Setup setup_{.limits = {{.threads = 1}}};
  ProblemFlags problem_flags_;
  ViewFlags view_;
  bool discards_outputs_ = false;
  bool slurm_ = false;
  std::vector<std::string> sbatch_options_;
  std::vector<std::string> watched_;
  std::vector<std::string> parameters_;

  std::unique_ptr<lab::Problem> problem_;
  std::unique_ptr<lab::Builds> builds_;
  std::vector<io::CaseRecord> cases_;
  bool skipped_files_ = false;
  std::unique_ptr<lab::Experiment> experiment_;
  LiveText live_text_;
  search::Clock::time_point batch_start_;
  search::Clock::time_point next_shown_;
};

}  // namespace shunt::cli
