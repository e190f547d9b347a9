#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/problems/problem.h"

namespace shunt::lab {

// The game of the folder's files. Those that cannot be read have no say.
absl::StatusOr<const games::Game*> RecogniseGame(const std::string& folder,
                                                 std::span<const std::string> names);

struct Survey {
  std::vector<io::CaseRecord> cases;
  std::vector<absl::Status> unreadable;
};

// Loads each case once. With `skip_unreadable`, one that fails does not stop the rest.
absl::StatusOr<Survey> SurveyCases(const Problem& problem, std::span<const std::string> names,
                                   bool skip_unreadable);

}  // namespace shunt::lab
