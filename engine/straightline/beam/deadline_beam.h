// Looks with a beam for a win at one particular move.

#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/search/budget.h"
#include "engine/search/workers.h"
#include "engine/straightline/beam/target.h"
#include "engine/straightline/beam/turn_beam.h"
#include "engine/straightline/model/idle_board.h"
#include "engine/straightline/model/script.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

// The goals that might be met at one deadline, and beam searches towards the likeliest of them.
class DeadlineBeam {
 public:
  // The script must reach the deadline.
  DeadlineBeam(const Script& script, int deadline, search::Budget& budget);

  // Whether it has been proved that no win comes at this deadline.
  [[nodiscard]] bool refuted() const {
    return open_goals_ && examined_ == open_goals_->size() && targets_.empty();
  }

  // Plays the best-looking swap at every step, towards each of the first `goals` in turn.
  std::optional<Plan> TryGreedily(size_t goals);

  std::optional<Plan> TryBeam(const TurnBeamOptions& options, search::Workers& workers);

 private:
  void FindTargets(size_t wanted, search::Workers& workers);
  [[nodiscard]] std::optional<Target> Examine(Goal goal) const;

  const Script& script_;
  search::Budget& budget_;
  IdleBoard idle_;
  std::optional<std::vector<Goal>>
      open_goals_;  // Unless the budget ran out before they were listed.
  size_t examined_ = 0;
  std::vector<Target> targets_;  // The examined open goals that the flow bound lets through.
};

}  // namespace shunt::straightline
