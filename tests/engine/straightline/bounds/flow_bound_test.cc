#include "engine/straightline/bounds/flow_bound.h"

#include <vector>

#include "engine/search/random.h"
#include "engine/straightline/bounds/goal_field.h"
#include "engine/straightline/exact/goal_search.h"
#include "gtest/gtest.h"
#include "tests/engine/straightline/random_games.h"

namespace shunt::straightline {
namespace {

TEST(FlowBound, NeverRefutesWhatPlayReaches) {
  search::Random random(1);
  search::Budget budget;
  for (uint64_t seed = 1; seed <= 200; ++seed) {
    const Puzzle puzzle = Generate({.size = 8, .colours = 8}, seed);
    const Script script(puzzle);
    const IdleBoard idle(script);
    const int slots = random.Between(1, 12);
    const std::vector<Cell> cells = PiecesAfterRandomPlay(script, 1, slots, random);
    PriceField estimate;
    estimate.Compute(script, idle.at(0), 1, std::vector<Price>(slots, 1), {});
    PriceField proof;
    ASSERT_FALSE(
        FlowBound().Refutes({script, idle.at(0), 1, slots, cells}, estimate, proof, budget))
        << seed;
  }
}

TEST(FlowBound, RefutesMostLostGoalsThatTheGoalFieldLetsThroughAndNoWonOne) {
  int lost = 0;
  int refuted = 0;
  search::Budget budget;
  for (uint64_t seed = 1; seed <= 40; ++seed) {
    const Puzzle puzzle = Generate({.size = 7, .colours = 7}, seed);
    const Script script(puzzle);
    const IdleBoard idle(script, 7);
    for (const Goal goal : OpenGoals(idle, budget).value_or(std::vector<Goal>())) {
      GoalField field;
      field.Aim(idle, goal);
      const Subgoal subgoal = field.AsSubgoal(idle);
      PriceField proof;
      const bool is_lost = GoalSearch{script, goal, 7}.Run({.flow_interval = 1e9}, budget).refuted;
      lost += is_lost ? 1 : 0;
      if (!FlowBound().Refutes(subgoal, field.field(), proof, budget)) continue;
      ++refuted;
      ASSERT_TRUE(is_lost) << seed;
      ASSERT_LT(proof.Slack(subgoal.time, subgoal.cells), 0) << seed;
    }
  }
  EXPECT_GT(lost, 50);
  EXPECT_GT(refuted, 0.8 * lost);
}

}  // namespace
}  // namespace shunt::straightline
