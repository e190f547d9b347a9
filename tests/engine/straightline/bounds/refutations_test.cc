#include "engine/straightline/bounds/refutations.h"

#include "gtest/gtest.h"
#include "tests/engine/straightline/random_games.h"
#include "tests/support/brute_force.h"

namespace shunt::straightline {
namespace {

// Counts what one proof refutes beyond its own goal and deadline.
int CheckAgainstBruteForce(const Script& script, Goal proved, const PriceField& proof) {
  Refutations refutations;
  refutations.AddAll(script, proved.colour, proof, 1);
  EXPECT_TRUE(refutations.Has(proved, proof.last_time()));
  EXPECT_FALSE(refutations.Has({proved.line, static_cast<Colour>(proved.colour + 1)}, 1));
  int further = -1;
  for (int line = 0; line < script.grid().lines(); ++line) {
    const Goal goal{static_cast<int8_t>(line), proved.colour};
    const std::optional<int> truth =
        test::FewestSwaps(script.puzzle(), Line::Numbered(line, script.grid().size()), goal.colour);
    EXPECT_FALSE(truth && refutations.Has(goal, *truth));
    for (int deadline = 1; deadline <= script.slots(); ++deadline)
      further += refutations.Has(goal, deadline) ? 1 : 0;
  }
  return further;
}

TEST(Refutations, OneProofRulesOutOtherLinesAndDeadlinesButNeverAWin) {
  int further = 0;
  for (uint64_t seed = 1; seed <= 40; ++seed) {
    SCOPED_TRACE(seed);
    const Puzzle puzzle = Generate({.size = 4, .turns = 3}, seed);
    const Script script(puzzle);
    search::Budget budget;
    for (int deadline = 2; deadline <= std::min(script.slots(), 4); ++deadline) {
      const IdleBoard idle(script, deadline);
      for (const Goal goal : idle.goals()) {
        if (const auto proof = RefuteByFlows(script, goal, deadline, budget))
          further += CheckAgainstBruteForce(script, goal, *proof);
      }
    }
  }
  EXPECT_GT(further, 100);
}

TEST(Refutations, BisectTowardsTheEarliestDeadlineThatSurvived) {
  Refutations refutations;
  const Goal goal{1, 2};
  EXPECT_EQ(refutations.Ahead(goal, 10, 49), 30);
  refutations.NoteSurvival(goal, 30);
  EXPECT_EQ(refutations.Ahead(goal, 10, 49), 20);
  EXPECT_EQ(refutations.Ahead(goal, 10, 15), 15);
  EXPECT_EQ(refutations.Ahead(goal, 31, 49), 31);
  EXPECT_EQ(refutations.Ahead({2, 2}, 10, 49), 30);
}

}  // namespace
}  // namespace shunt::straightline
