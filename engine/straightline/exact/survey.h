// The fewest moves for each goal, were it the only one that could end the game. The least of them
// is the game's own.

#pragma once

#include <optional>
#include <vector>

#include "engine/search/budget.h"
#include "engine/straightline/model/idle_board.h"

namespace shunt::straightline {

struct GoalFacts {
  Goal goal;
  int estimate = 1;     // The first deadline that holes and distances alone leave open.
  int lower_bound = 1;  // Proved.
  bool is_met = false;  // At the lower bound.
  bool is_impossible = false;
};

// For each line and each colour on the board, line by line. It builds on what is `known` of the
// game.
std::vector<GoalFacts> SurveyGoals(const Script& script, const Outcome& known, int threads,
                                   search::Budget& budget);

}  // namespace shunt::straightline
