#include "engine/piecemover/pushes/mend.h"

#include <algorithm>
#include <limits>

#include "engine/piecemover/verifier.h"
#include "gtest/gtest.h"
#include "tests/engine/piecemover/drawn_boards.h"

namespace shunt::piecemover {
namespace {

// Found by trying every push on the verifier.
size_t FewestGroupsAfterOnePush(const Board& board) {
  size_t fewest = std::numeric_limits<size_t>::max();
  for (const Square square : board.Pieces()) {
    for (const Direction direction : kDirections) {
      Board pushed = board;
      Play({square, direction}, pushed).IgnoreError();
      fewest = std::min(fewest, GroupsOf(pushed).size());
    }
  }
  return fewest;
}

TEST(Mend, BeginsWithTheBestPushAndJoinsGroupsUntilNoPushCan) {
  size_t pushes = 0;
  for (int seed = 1; seed <= 60; ++seed) {
    SCOPED_TRACE(seed);
    Board board = Scattered(7, 8 + seed % 30, 1 + seed % 4, seed);
    search::Budget budget;
    const size_t best = FewestGroupsAfterOnePush(board);
    const Plan plan = Mend(board, budget);
    for (const Push& push : plan) {
      const size_t before = GroupsOf(board).size();
      ASSERT_EQ(Play(push, board), absl::OkStatus());
      ASSERT_LT(GroupsOf(board).size(), before);
      ASSERT_TRUE(&push != plan.data() || GroupsOf(board).size() == best);
    }
    ASSERT_GE(FewestGroupsAfterOnePush(board), GroupsOf(board).size());
    pushes += plan.size();
  }
  EXPECT_GT(pushes, 100);
}

TEST(Mend, StopsWhenItsBudgetEnds) {
  const Board board = Scattered(30, 300, 2, 1);
  search::Budget ample;
  search::Budget scant({.work = 20});
  EXPECT_LT(10 * Mend(board, scant).size(), Mend(board, ample).size());
  EXPECT_EQ(scant.work(), 20);
}

}  // namespace
}  // namespace shunt::piecemover
