#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/search/budget.h"
#include "engine/search/workers.h"
#include "engine/straightline/idle_board.h"
#include "engine/straightline/puzzle.h"
#include "engine/straightline/script.h"
#include "engine/straightline/target.h"
#include "engine/straightline/turn_beam.h"

namespace shunt::straightline {

// The goals that might be met at one deadline, and attempts on the likeliest of them.
class Contest {
 public:
  // The script must reach the deadline.
  Contest(const Board& board, const Script& script, int deadline, search::Budget& budget);

  // Whether it has been proved that no win comes at this deadline.
  [[nodiscard]] bool refuted() const {
    return hopefuls_ && examined_ == hopefuls_->size() && targets_.empty();
  }

  // Plays the best-looking swap at every step, towards each of the first `goals` in turn.
  std::optional<Plan> TryGreedily(size_t goals);

  std::optional<Plan> TryBeam(const TurnBeamOptions& options, search::Workers& workers);

 private:
  void FindTargets(size_t wanted, search::Workers& workers);
  [[nodiscard]] std::optional<Target> Examine(Goal goal) const;

  const Board& board_;
  const Script& script_;
  int deadline_;
  search::Budget& budget_;
  IdleBoard idle_;
  std::optional<std::vector<Goal>> hopefuls_;  // Unless the budget ran out before they were listed.
  size_t examined_ = 0;
  std::vector<Target> targets_;  // The examined hopefuls that the flow bound lets through.
};

}  // namespace shunt::straightline
