// The flags that `compare` and `sweep` have in common.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/cli/flags/command_line.h"
#include "tools/cli/flags/shared_flags.h"
#include "tools/lab/planning/request.h"

namespace shunt::cli {

// `report` has these too, and `history` has the first.
void DeclareMeasure(Flags& flags, std::optional<io::Measure>& measure);
void DeclareView(Flags& flags, lab::View& view, bool& json, const std::string& baseline_help);

class ExperimentFlags {
 public:
  void Declare(Flags& flags, const std::string& baseline_help);

  // A command puts the values of its own flags here.
  lab::Request& request() { return request_; }

  // Refuses flags that do not go together.
  [[nodiscard]] absl::StatusOr<lab::Request> ToRequest() const;
  [[nodiscard]] bool json() const { return json_; }

 private:
  void DeclareProblem(Flags& flags);
  void DeclareRunning(Flags& flags);
  [[nodiscard]] absl::Status CheckProblem() const;

  lab::Request request_;
  bool maximise_ = false;
  bool minimise_ = false;
  bool slurm_ = false;
  bool json_ = false;
  std::string build_;
  std::vector<std::string> sbatch_options_;
};

}  // namespace shunt::cli
