// What `compare` and `sweep` have in common.

#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "io/json.h"
#include "tools/cli/command_line.h"
#include "tools/cli/console.h"
#include "tools/cli/shared_flags.h"
#include "tools/lab/experiment.h"
#include "tools/lab/scoreboard.h"

namespace shunt::cli {

// And `report` too.
struct ViewFlags {
  void Declare(Flags& flags);

  std::vector<std::string> where;
  std::vector<std::string> group_by;
  std::string best_known;
  bool json = false;
};

class ExperimentFlags {
 public:
  void Declare(Flags& flags);

  [[nodiscard]] const ViewFlags& view() const { return view_; }

  // Reads the cases, which shows the game. Nothing is written yet.
  absl::StatusOr<const games::Game*> FindCases();
  [[nodiscard]] size_t case_count() const { return cases_.size(); }

  // On a terminal, `live` is shown while runs are made.
  absl::StatusOr<lab::Experiment*> Open(std::span<const lab::Entrant> entrants,
                                        std::function<lab::Selection()> live);

  // Scored against the best-known table, which is then brought up to date.
  absl::StatusOr<lab::Scoreboard> Score(const lab::Selection& selection);

  // `stopped` is as Experiment::Ensure gives it.
  [[nodiscard]] absl::StatusOr<Exit> Finish(const absl::Status& stopped) const;

 private:
  void ShowProgress(size_t done, size_t total, const std::function<lab::Selection()>& live);

  lab::Setup setup_{.limits = {.threads = 1}};
  std::optional<SeedRange> seeds_;
  GeneratorFlags generator_;
  ViewFlags view_;
  bool slurm_ = false;
  std::vector<std::string> sbatch_options_;

  std::vector<io::CaseRecord> cases_;
  bool skipped_files_ = false;
  std::unique_ptr<lab::Experiment> experiment_;
  LiveText live_text_;
  search::Clock::time_point batch_start_;
  search::Clock::time_point next_shown_;
};

}  // namespace shunt::cli
