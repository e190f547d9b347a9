// Finds wins of long games quickly, and proves nothing: picks deadlines, and races the likeliest
// goals of each by successive halving. Each goal keeps its routes and prices from race to race.

#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "engine/straightline/bounds/refutations.h"
#include "engine/straightline/routing/negotiation.h"

namespace shunt::straightline {

class RoutePlanner {
 public:
  // The script and the refutations, which may grow, must outlive it.
  RoutePlanner(const Script& script, const Refutations& refutations, uint64_t seed)
      : script_(script), refutations_(refutations), random_(seed) {}

  // Raises the deadline in large steps until it has a win. Gives up at the end of the game.
  void FindAny(Outcome& known, search::Budget& budget);

  // Shortens `known.plan` until it meets the bound or the budget ends. A later call goes on.
  void Shorten(Outcome& known, search::Budget& budget);

 private:
  struct Candidate {
    Negotiation negotiation;
    double conflicts = 0;  // A running mean.
  };

  // Returns the swaps that the first is estimated to take.
  int RankGoals(int deadline, search::Budget& budget);
  // The first of the ranked goals that may be met at the deadline, each set to it.
  std::vector<Candidate*> Field(int deadline, size_t count);
  // These return whether they found a shorter plan.
  static bool Race(std::vector<Candidate*> field, int passes, Outcome& known,
                   search::Budget& budget);
  static bool Run(Candidate& candidate, int passes, Outcome& known, search::Budget& budget);

  const Script& script_;
  const Refutations& refutations_;
  search::Random random_;
  PriceField scratch_;
  std::map<std::pair<int, Colour>, Candidate> candidates_;  // By line and colour.
  std::vector<Goal> ranked_;
  int failures_ = 0;  // Races since the last win.
};

}  // namespace shunt::straightline
