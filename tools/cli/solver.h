// Solving one file as a person would want it: with warnings, progress and Ctrl-C.

#pragma once

#include <string>

#include "engine/search/budget.h"
#include "tools/cli/flags/command_line.h"
#include "tools/games/game.h"
#include "tools/games/registry.h"
#include "tools/games/run_limits.h"

namespace shunt::cli {

struct Solver {
  const games::Game* game = nullptr;  // If it is null, the file shows which game it is.
  std::string spec = "auto";
  games::RunLimits limits;
  bool is_verbose = false;

  struct Result {
    games::OpenCase input;     // Empty if the file could not be read.
    games::Solution solution;  // Its message names the file.
  };

  // `start` names an answer to improve on.
  [[nodiscard]] Result Solve(const std::string& path, const std::string& start = "") const;
};

void DeclareSolver(Flags& flags, Solver& solver);

Exit ExitFor(games::Status status);

// Logs why there is no answer or, to someone watching, how good it is.
void Announce(const std::string& path, const games::Solution& solution);

}  // namespace shunt::cli
