// Running an experiment as a person would want it: with a live table, Ctrl-C and a report.

#pragma once

#include "absl/functional/function_ref.h"
#include "tools/cli/flags/experiment_flags.h"
#include "tools/lab/experiment.h"

namespace shunt::cli {

absl::StatusOr<Exit> RunExperiment(
    const ExperimentFlags& flags,
    absl::FunctionRef<absl::StatusOr<lab::Experiment::Outcome>(lab::Experiment&)> run);

}  // namespace shunt::cli
