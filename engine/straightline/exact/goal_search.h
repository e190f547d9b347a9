// Decides whether one line can be filled with one colour at one particular move.

#pragma once

#include <cstdint>
#include <optional>

#include "engine/search/budget.h"
#include "engine/straightline/exact/options.h"
#include "engine/straightline/model/idle_board.h"

namespace shunt::straightline {

// The exact search of one goal at one deadline. Its time has a heavy tail, so it is given a quota,
// and started again in another order (Gomes, Selman and Kautz, 1998).
struct GoalSearch {
  struct Result {
    std::optional<Plan> plan;
    bool refuted = false;
  };

  const Script& script;
  Goal goal;
  int deadline;
  int restarts = 0;       // The searches of it that came before.
  bool is_alone = false;  // The game is played as if no other goal could end it.

  // Several times the work of going straight to a win, and more for each restart.
  [[nodiscard]] int64_t Quota() const;

  Result Run(const ExactOptions& options, search::Budget& budget) const;
};

}  // namespace shunt::straightline
