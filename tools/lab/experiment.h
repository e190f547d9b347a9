// One `compare` or `sweep`, from the user's request to the report on its runs.

#pragma once

#include "tools/lab/running/context.h"

namespace shunt::lab {

struct Outcome {
  std::string report;         // It is empty if the experiment stopped with nothing to tell.
  absl::Status stopped;       // An error or a Stop, if the runs were cut short.
  bool lacks_winner = false;  // Whether it was a sweep in which no run succeeded.
};

absl::StatusOr<Outcome> RunExperiment(Request request, Observer observer, bool as_json);

}  // namespace shunt::lab
