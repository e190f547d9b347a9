// Running an experiment as a person would want it: with a live table, Ctrl-C and a report.

#pragma once

#include <optional>

#include "tools/cli/flags/experiment_flags.h"
#include "tools/lab/tuning/sweep_plan.h"

namespace shunt::cli {

// Without `sweep`, the experiment is a comparison.
absl::StatusOr<Exit> RunExperiment(const ExperimentFlags& flags,
                                   const std::optional<lab::SweepOptions>& sweep);

}  // namespace shunt::cli
