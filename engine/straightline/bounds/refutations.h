// The deadlines at which each goal is proved impossible, kept from one search of a game to the
// next.
//
// A PriceField holds for every line and time of its colour. One that refutes a goal at a deadline
// nearly always refutes it at the earlier ones too, so a long game takes few flow bounds.

#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <utility>

#include "engine/search/budget.h"
#include "engine/straightline/bounds/price_field.h"
#include "engine/straightline/model/idle_board.h"

namespace shunt::straightline {

class Refutations {
 public:
  [[nodiscard]] bool Has(Goal goal, int deadline) const {
    const auto found = goals_.find({goal.line, goal.colour});
    return found != goals_.end() && found->second.refuted[deadline];
  }
  void Add(Goal goal, int deadline) { Of(goal).refuted[deadline] = true; }
  // All that a field of the colour rules out, from the deadline `first` on.
  void AddAll(const Script& script, Colour colour, const PriceField& proof, int first);

  // A later deadline that is worth trying first, since its proof would serve the earlier ones too.
  // It bisects, and is `deadline` itself when nothing later is left.
  [[nodiscard]] int Ahead(Goal goal, int deadline, int last_deadline);
  void NoteSurvival(Goal goal, int deadline) { Of(goal).survived = deadline; }

 private:
  struct Record {
    std::bitset<kMaxDeadline + 1> refuted;
    std::optional<int> survived;  // A deadline that the flow bound let through.
  };

  Record& Of(Goal goal) { return goals_[{goal.line, goal.colour}]; }

  std::map<std::pair<int, Colour>, Record> goals_;
};

// The field with which the flow bound rules the goal out at the deadline, if it does.
std::optional<PriceField> RefuteByFlows(const Script& script, Goal goal, int deadline,
                                        search::Budget& budget);

}  // namespace shunt::straightline
