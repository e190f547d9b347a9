#include "engine/piecemover/phase_plan.h"

#include "engine/piecemover/trains.h"
#include "engine/piecemover/verifier.h"
#include "gtest/gtest.h"
#include "tests/engine/piecemover/random_plans.h"

namespace shunt::piecemover {
namespace {

using search::Random;

// The pushes, played by the rules, must lead from the first layer to the last at the stated cost.
void ExpectPlayable(const PhasePlan& plan, const Board& first, const Board& last) {
  const Plan pushes = plan.Pushes();
  ASSERT_EQ(pushes.size(), plan.cost());
  Board board = first;
  for (const Push push : pushes) ASSERT_TRUE(Play(push, board).ok());
  ASSERT_EQ(board, last);
}

TEST(PhasePlan, ATrainMovesForThePriceOfOnePiece) {
  PhasePlan plan(9, 2, 2);
  EXPECT_EQ(plan.Add({{1, 1, 6, 1}, 1}, plan.whole()), 5);
  EXPECT_EQ(plan.Add({{2, 1, 7, 1}, 2}, plan.whole()), 0);
  EXPECT_FALSE(plan.Admits({{3, 1, 5, 1}, 1}, plan.whole()));
  EXPECT_EQ(plan.Add({{4, 1, 8, 1}, 1}, plan.whole()), 0);
}

TEST(PhasePlan, ItsCostIsItsPushesAsRoutesComeAndGo) {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    PhasePlan plan =
        RandomPlan(random.Between(2, 14), 1 + trial % 9, 2 * random.Between(1, 5), 300, random);
    std::vector<Square> pieces = LayerOf(plan, 0).Pieces();
    random.Shuffle(pieces);
    for (const Square piece : pieces) {
      ExpectPlayable(plan, LayerOf(plan, 0), LayerOf(plan, plan.phases()));
      const Route route = random.Chance(0.5) ? plan.Trace(0, Spot::Of(piece), plan.whole(), random)
                                             : plan.TraceInOrder(Spot::Of(piece), plan.whole());
      plan.Remove(route, plan.whole());
      ASSERT_TRUE(plan.Admits(route, plan.whole()));
    }
    EXPECT_EQ(plan.cost(), 0);
  }
}

TEST(PhasePlan, RetimingSlidingAndIdlePhasesKeepItsEndsAndCostNothing) {
  Random random(2);
  int changed = 0;
  for (int trial = 0; trial < 40; ++trial) {
    PhasePlan plan = RandomPlan(10, 1 + trial % 4, 4, 150, random);
    const Board first = LayerOf(plan, 0);
    const Board last = LayerOf(plan, plan.phases());
    for (const Square piece : first.Pieces()) {
      const Plan before = plan.Pushes();
      if (random.Chance(0.1)) plan.InsertPhases(random.Between(0, plan.phases()));
      RetimeTrains(plan.TraceInOrder(Spot::Of(piece), plan.whole()), plan.board(), plan, random);
      SlideTrain(plan.TraceInOrder(Spot::Of(piece), plan.whole()), 0, plan.board(), plan, random);
      ExpectPlayable(plan, first, last);
      ASSERT_LE(plan.cost(), before.size());
      changed += plan.Pushes() != before ? 1 : 0;
    }
  }
  EXPECT_GT(changed, 100);
}

}  // namespace
}  // namespace shunt::piecemover
