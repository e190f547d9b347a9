#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "io/stored/objective.h"
#include "tools/cli/flags/command_line.h"
#include "tools/cli/flags/shared_flags.h"

namespace shunt::cli {

// The flags that say what an experiment's problem and cases are.
class ProblemFlags {
 public:
  void Declare(Flags& flags);

  [[nodiscard]] const std::string& folder() const { return folder_; }
  [[nodiscard]] absl::StatusOr<std::vector<std::string>> CaseNames() const;
  // As a run folder stores them, and lab::Problem::Make reads them.
  [[nodiscard]] absl::StatusOr<io::TextFields> Settings(
      std::span<const std::string> case_names) const;

 private:
  [[nodiscard]] io::TextFields CustomSettings() const;

  std::string game_;
  std::string folder_;
  std::vector<uint64_t> seeds_;
  GeneratorFlags generator_options_;
  std::string generator_;
  std::string scorer_;
  bool maximise_ = false;
  bool minimise_ = false;
  bool any_score_ = false;
};

}  // namespace shunt::cli
